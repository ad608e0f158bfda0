import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Dice } from "../recovery/dice";
import { claudeTurns } from "./claude-code";
import { codexTurns } from "./codex";
import { Language } from "./language";

const PROJECTS = ["grid", "billing", "gateway", "docs", "mobile", "search", "infra", "cli"];
const FIRST_DAY = Date.UTC(2026, 0, 1);
const DAYS = 180;
const DAY_MS = 86_400_000;
/** Sessions' sizes are spread evenly in their logarithm between these, which averages 1.2 MB. */
const SMALLEST = 30_000;
const LARGEST = 6_000_000;

export interface Corpus {
  files: string[];
  bytes: number;
  records: number;
}

function writeSession(folder: string, corpus: Corpus, room: number): void {
  const dice = new Dice(`session ${corpus.files.length}`);
  const say = new Language(dice);
  const size = Math.min(room, SMALLEST * (LARGEST / SMALLEST) ** dice.fraction());
  const cwd = `/home/dev/${PROJECTS[Math.floor(dice.fraction() ** 2 * PROJECTS.length)]}`;
  const sessionId = say.uuid();
  let clock = FIRST_DAY + Math.floor(dice.fraction() * DAYS * DAY_MS);
  const time = (): string => {
    clock += dice.between(5, 8000);
    return new Date(clock).toISOString();
  };
  const stage = { dice, say, sessionId, cwd, branch: `${say.word()}-${say.word()}`, time };
  const claude = dice.chance(0.6);
  const path = claude
    ? join(folder, ".claude", "projects", cwd.replaceAll("/", "-"), `${sessionId}.jsonl`)
    : join(folder, ".codex", "sessions", ...time().slice(0, 10).split("-"), `rollout-${sessionId}.jsonl`);

  const turns: Buffer[] = [];
  let bytes = 0;
  for (const records of claude ? claudeTurns(stage) : codexTurns(stage)) {
    const turn = Buffer.from(records.map((record) => `${JSON.stringify(record)}\n`).join(""));
    turns.push(turn);
    bytes += turn.length;
    corpus.records += records.length;
    if (bytes >= size) break;
  }
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, Buffer.concat(turns));
  utimesSync(path, new Date(clock), new Date(clock));
  corpus.files.push(path);
  corpus.bytes += bytes;
}

/** Claude Code's and Codex's homes, of at least `bytes` together. Seeded: a larger corpus begins with a smaller one's files. */
export function generateCorpus(folder: string, bytes: number): Corpus {
  const corpus: Corpus = { files: [], bytes: 0, records: 0 };
  while (corpus.bytes < bytes) writeSession(folder, corpus, bytes - corpus.bytes);
  return corpus;
}
