import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { appendTo, claudeSession } from "@/tests/support/transcripts";

/** The last of a seat's sessions is the one that goes on. */
const SESSIONS_PER_SEAT = 5;
const COMMANDS_PER_TURN = 9;
const EVENTS_PER_TURN = COMMANDS_PER_TURN * 2 + 2;
const TOKENS_PER_PERCENT = 1670;
const FIRST_PERCENT = 10;
const DAY_MS = 24 * 60 * 60_000;

export interface Appended {
  seat: string;
  at: number;
  /** How full the event says that the context is. It rises with each that says so. */
  percent: number | null;
}

export interface Agent {
  /** Appends the next event of a turn: a prompt, a tool's call, its result or the reply. */
  write(): Appended;
}

const nameOf = (index: number): string => `seat-${String(index).padStart(3, "0")}`;

function writeCheckout(dir: string, branch: string): void {
  for (const folder of ["objects", "refs"]) mkdirSync(join(dir, ".git", folder), { recursive: true });
  writeFileSync(join(dir, ".git", "HEAD"), `ref: refs/heads/${branch}\n`);
  writeFileSync(join(dir, ".git", "config"), `[remote "origin"]\n\turl = https://github.com/acme/grid.git\n`);
}

function writeSession(root: string, folder: string, index: number, events: number, daysAgo: number) {
  const name = nameOf(index);
  const [cwd, branch] = [join(root, "work", name), `fix/${name}`];
  writeCheckout(cwd, branch);
  let before = daysAgo * DAY_MS + events * 1000;
  const session = claudeSession({
    cwd,
    branch,
    now() {
      before = Math.max(0, before - 1000);
      return new Date(Date.now() - before);
    },
  });
  const tokens = FIRST_PERCENT * TOKENS_PER_PERCENT;
  const lines: string[] = [];
  for (let turn = 0; turn < events / EVENTS_PER_TURN; turn++) {
    lines.push(session.prompt(`Fix test ${turn} of ${name}`));
    for (let step = 0; step < COMMANDS_PER_TURN; step++) {
      lines.push(
        session.command(`npm test -- case-${turn}-${step}`, { output: `${step} tests pass`, tokens }),
      );
    }
    lines.push(session.reply(`Test ${turn} of ${name} is fixed.`, tokens));
  }
  return { session, file: appendTo(join(folder, session.relativePath), ...lines) };
}

/** The seat's finished sessions, which hold all but a fifth of its `events`. */
export function writeHistory(root: string, folder: string, index: number, events: number): void {
  for (let daysAgo = 1; daysAgo < SESSIONS_PER_SEAT; daysAgo++) {
    writeSession(root, folder, index, events / SESSIONS_PER_SEAT, daysAgo);
  }
}

export function startAgent(root: string, folder: string, index: number, events: number): Agent {
  const { session, file } = writeSession(root, folder, index, events / SESSIONS_PER_SEAT, 0);
  let step = 0;
  let percent = FIRST_PERCENT;
  const grown = (): number => ++percent * TOKENS_PER_PERCENT;
  const turn = [
    () => session.prompt(`Go on with part ${step}`),
    () => session.toolCall(`call-${step}`, "Bash", { command: `npm test -- part-${step}` }, grown()),
    () => session.toolResult(`call-${step - 1}`, `Part ${step} passes`),
    () => session.reply(`Part ${step} is done.`, grown()),
  ];
  return {
    write() {
      const [was, at] = [percent, Date.now()];
      appendTo(file, turn[step % turn.length]?.() ?? "");
      step++;
      return { seat: nameOf(index), at, percent: percent > was ? percent : null };
    },
  };
}
