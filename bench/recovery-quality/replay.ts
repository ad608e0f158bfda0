import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createCheckoutReporter } from "@/lib/collector/checkouts";
import { importPaths } from "@/lib/collector/import";
import { localMachine } from "@/lib/link/local";
import { HANDOVER_TAG } from "@/lib/mail/handover";
import { openMessage } from "@/lib/mail/open";
import { sendMessage } from "@/lib/mail/send";
import { addMemory } from "@/lib/memory/add";
import type { Github } from "@/tests/support/github";
import { appendTo, claudeSession, codexSession } from "@/tests/support/transcripts";
import {
  briefAfter,
  type Compaction,
  createCheckout,
  type Member,
  type Said,
  type Team,
  withTeam,
} from "../recovery/team";
import { AGO, type History, MATES, minutesAgo, SEAT, type Turn } from "./history";

const oldestFirst = (a: { ago: number }, b: { ago: number }): number => b.ago - a.ago;

export function conversationOf(turns: readonly Turn[]): Said[] {
  return turns.flatMap(({ prompt, reply }): Said[] => [
    { role: "user", text: prompt },
    { role: "assistant", text: reply },
  ]);
}

async function importSession(
  team: Team,
  history: History,
  cwd: string,
  which: "earlierTurns" | "turns",
): Promise<string> {
  const { lane, harness } = history;
  const turns = history[which];
  let ago = AGO.earlierSession;
  const start = harness === "codex" ? codexSession : claudeSession;
  const session = start({ cwd, branch: lane.branch, now: () => minutesAgo(ago) });
  const lines = [session.start()];
  for (const [index, { prompt, reply }] of turns.entries()) {
    // Only the last turn comes after GitHub's changes and the teammates' corrections.
    const step = (AGO.firstTurn - 20) / (turns.length - 2);
    if (which === "earlierTurns") ago -= 5;
    else ago = index === turns.length - 1 ? AGO.lastTurn : AGO.firstTurn - index * step;
    const work = session.edit(join(cwd, lane.file)) + session.command("make test");
    lines.push(session.prompt(prompt), work, session.reply(reply, 30_000 + index * 6000));
  }
  team.setClock(minutesAgo(ago));
  await importPaths(team.system, [appendTo(join(team.folder, harness, session.relativePath), ...lines)]);
  return session.sessionId;
}

/** Plays a history through the public operations, up to its compaction. `before` adds an older past. */
export async function replay(
  team: Team,
  history: History,
  before?: (members: Member[]) => Promise<void>,
): Promise<Compaction> {
  const { lane, harness } = history;
  team.setClock(minutesAgo(50_000));
  const dir = createCheckout(team, lane.repo, lane.branch);
  writeFileSync(join(dir, history.uncommitted), "Work in progress.\n");
  const seat = await team.addMember(SEAT, { repo: lane.repo, harness, dir });
  const mates = new Map<string, Member>();
  for (const name of MATES) mates.set(name, await team.addMember(name, { repo: lane.repo }));
  const author = (name: string): Member => mates.get(name) ?? seat;
  await before?.([seat, ...mates.values()]);

  for (const { ago, by, prompt, reply } of history.notes.toSorted(oldestFirst)) {
    team.setClock(minutesAgo(ago));
    await addMemory(author(by).ctx, { prompt, response: reply });
  }
  await importSession(team, history, dir, "earlierTurns");
  const sessionId = await importSession(team, history, dir, "turns");
  for (const { ago, from, read, urgent, handover, declares, ...letter } of history.mail.toSorted(
    oldestFirst,
  )) {
    team.setClock(minutesAgo(ago));
    const { messageId } = await sendMessage(author(from).ctx, {
      ...letter,
      priority: urgent ? "high" : "normal",
      commitments: declares ? [{ kind: "promise", text: declares }] : undefined,
      ...(handover && { taggedConcepts: [HANDOVER_TAG], originSessionId: sessionId }),
    });
    if (read) await openMessage(seat.ctx, { messageId });
  }
  team.setClock(minutesAgo(0));
  await createCheckoutReporter(localMachine(team.system))();
  return { seatId: seat.id, sessionId, conversation: conversationOf(history.turns) };
}

export function briefOf(github: Github, history: History): Promise<string> {
  github.world = history.world;
  return withTeam(github, async (team) => briefAfter(team, await replay(team, history)));
}
