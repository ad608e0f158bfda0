import { clip, oneLine } from "@/lib/core/text";
import { fromJson } from "@/lib/db/json";
import type { Memory, Reader, Session } from "@/lib/db/types";
import { excerpt } from "@/lib/memory/present";
import type { SummaryText } from "./store";

/** Of a longer session, the first turn and the latest are read. */
const TURNS_READ = 40;
const MAX_FILES = 20;
const MAX_OUTCOME = 600;
/** "Done." says less of a session's outcome than the reply before it. */
const TELLING_REPLY = 80;
const MAX_REPLIES = 3;

export type Turn = Pick<Memory, "seq" | "prompt" | "response" | "files" | "refs" | "open" | "at">;
export type Facts = Pick<Session, "title" | "laneRepo" | "laneNumber" | "laneBranch" | "checkoutDir">;

export interface SessionRecord {
  /** Oldest first. */
  turns: Turn[];
  memoryCount: number;
  toolCalls: number;
}

/** One author's part of a session, since any seat can file a note under any session's id. It reads no thought. */
export async function readRecord(
  db: Reader,
  where: { seatId: string; sessionId: string; projectId?: string },
): Promise<SessionRecord> {
  const { seatId, sessionId, projectId } = where;
  // Filtered here, as SQLite would otherwise walk all of the seat's memories.
  const listed = await db.memory.findMany({
    where: { sessionId },
    select: { seq: true, seatId: true, projectId: true, toolCalls: true },
    orderBy: [{ at: "asc" }, { seq: "asc" }],
  });
  const all = listed.filter((row) => row.seatId === seatId && (!projectId || row.projectId === projectId));
  const turns = await db.memory.findMany({
    where: { seq: { in: [...all.slice(0, 1), ...all.slice(-TURNS_READ)].map(({ seq }) => seq) } },
    select: { seq: true, prompt: true, response: true, files: true, refs: true, open: true, at: true },
    orderBy: [{ at: "asc" }, { seq: "asc" }],
  });
  return {
    turns,
    memoryCount: all.length,
    toolCalls: all.reduce((sum, { toolCalls }) => sum + toolCalls, 0),
  };
}

/** A turn's response is all its replies, and the last ones hold the result. */
function closingWords(response: string): string {
  const kept: string[] = [];
  let room = MAX_OUTCOME;
  for (const paragraph of response
    .slice(-8 * MAX_OUTCOME)
    .split("\n\n")
    .map(oneLine)
    .filter(Boolean)
    .reverse()) {
    if (kept.length > 0 && paragraph.length > room) break;
    kept.unshift(clip(paragraph, room));
    room -= paragraph.length + 1;
  }
  return kept.join(" ");
}

function outcomeOf(turns: readonly Turn[]): string {
  let said = "";
  for (const { response } of turns
    .filter((turn) => turn.response.trim())
    .slice(-MAX_REPLIES)
    .reverse()) {
    said = `${closingWords(response)}\n${said}`.trim();
    if (said.length >= TELLING_REPLY) break;
  }
  if (!said) return "No reply was recorded.";
  return turns.at(-1)?.open ? `Its last turn is unfinished. ${said}` : said;
}

function filesOf(turns: readonly Turn[], root: string | null): string[] {
  const edits = new Map<string, number>();
  for (const path of turns.flatMap(({ files }) => fromJson<string[]>(files))) {
    const name = root && path.startsWith(`${root}/`) ? path.slice(root.length + 1) : path;
    edits.set(name, (edits.get(name) ?? 0) + 1);
  }
  return [...edits]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_FILES)
    .map(([name]) => name);
}

/** `facts` is null for a session that is known only by its notes. */
export function drawSummary(facts: Facts | null, turns: readonly Turn[]): SummaryText {
  const opening = turns.find(({ prompt }) => prompt.trim())?.prompt ?? "";
  return {
    title: excerpt(facts?.title ?? opening, 100) || "Untitled session",
    lane: facts?.laneNumber ? `${facts.laneRepo ?? ""}#${facts.laneNumber}` : (facts?.laneBranch ?? null),
    files: filesOf(turns, facts?.checkoutDir ?? null),
    outcome: outcomeOf(turns),
  };
}
