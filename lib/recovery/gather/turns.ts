import type { Memory, Reader, Session } from "@/lib/db/types";
import type { Mail, SeatRecord, Turn } from "../evidence";
import { distinct } from "../text/mentions";
import { stringsOf } from "./strings";
import type { Subject } from "./subject";

const MAX_TURNS = 20;
const LATEST = { orderBy: [{ at: "desc" as const }, { seq: "desc" as const }], take: MAX_TURNS };

export function turnOf(memory: Memory, author: string, earlierSession: boolean): Turn {
  const { id, at, open, prompt, thought, response } = memory;
  const lists = { files: stringsOf(memory.files), refs: stringsOf(memory.refs) };
  return {
    id,
    author,
    at,
    open,
    noted: memory.kind === "note",
    earlierSession,
    prompt,
    thought,
    response,
    ...lists,
  };
}

/** A session that has barely begun is taken to go on from the one before. */
function hasWorkOfItsOwn(memories: readonly Memory[]): boolean {
  return (
    memories.length > 2 ||
    memories.some(({ toolCalls, files }) => toolCalls >= 10 || stringsOf(files).length > 0)
  );
}

/** In two queries, so that each has an index and neither walks all the seat's memories. */
async function readOwn(db: Reader, { seat, alongside }: Subject, session: Session): Promise<Memory[]> {
  const turns = await db.memory.findMany({ where: { sessionId: session.externalId }, ...LATEST });
  const notes = await db.memory.findMany({
    where: {
      seatId: seat.id,
      kind: "note",
      at: { gte: turns[MAX_TURNS - 1]?.at ?? session.startedAt },
      OR: [{ sessionId: null }, { sessionId: { notIn: [session.externalId, ...alongside] } }],
    },
    ...LATEST,
  });
  return [...turns.filter(({ seatId }) => seatId === seat.id), ...notes]
    .sort((a, b) => b.at.getTime() - a.at.getTime() || b.seq - a.seq)
    .slice(0, MAX_TURNS);
}

/** Notes that belong to no session on record are the seat's, and so any of its sessions'. */
async function withoutOtherSessions(
  db: Reader,
  { seat, sessionId }: Subject,
  memories: Memory[],
): Promise<Memory[]> {
  const named = distinct(memories.map((memory) => memory.sessionId)).filter((id) => id !== sessionId);
  const known = await db.session.findMany({
    where: { seatId: seat.id, externalId: { in: named } },
    select: { externalId: true },
  });
  return memories.filter((memory) => !known.some(({ externalId }) => externalId === memory.sessionId));
}

/**
 * The session's turns and the seat's notes, and never those of a session that ran beside it. `sessionIds` are the
 * sessions that they come from.
 */
export async function readTurns(
  db: Reader,
  subject: Subject,
  handover: Mail | null,
): Promise<Pick<SeatRecord, "turns" | "firstTurn"> & { sessionIds: string[] }> {
  const { seat, session, sessionId, alongside, continuing } = subject;
  const own = session ? await readOwn(db, subject, session) : [];
  let memories = own;
  if (!hasWorkOfItsOwn(own)) {
    memories = await db.memory.findMany({
      where: { seatId: seat.id, OR: [{ sessionId: null }, { sessionId: { notIn: alongside } }] },
      ...LATEST,
    });
    // A new task that is compacted early must not be steered back to the one before it.
    const inherits = handover !== null && session !== null && handover.sentAt <= session.startedAt;
    if (continuing && !inherits) memories = await withoutOtherSessions(db, subject, memories);
  }
  const isEarlier = ({ id }: Memory): boolean => session !== null && !own.some((each) => each.id === id);
  const first =
    session &&
    (await db.memory.findFirst({
      where: { sessionId, kind: "turn", prompt: { not: "" } },
      orderBy: { at: "asc" },
    }));
  return {
    turns: memories.map((memory) => turnOf(memory, seat.name, isEarlier(memory))),
    firstTurn: first?.seatId === seat.id ? turnOf(first, seat.name, false) : null,
    sessionIds: distinct([sessionId, ...memories.map((memory) => memory.sessionId)]),
  };
}

/** One that the agent saved itself, in one of these sessions, after its handover and within its recent turns. */
export async function readCheckpoint(
  db: Reader,
  seatId: string,
  sessionIds: readonly string[],
  handover: Mail | null,
  turns: readonly Turn[],
): Promise<SeatRecord["checkpoint"]> {
  const saved = await db.checkpoint.findFirst({
    where: {
      seatId,
      origin: "agent",
      OR: [{ sessionId: { in: [...sessionIds] } }, { sessionId: null }],
      AND: [handover?.sentAt, turns[MAX_TURNS - 1]?.at].map((gte) => ({ createdAt: { gte } })),
    },
    orderBy: { createdAt: "desc" },
  });
  if (!saved) return null;
  const parts = {
    Done: saved.completedWork,
    Remaining: saved.remainingTasks,
    Context: saved.keyContext,
    Blockers: saved.blockers,
  };
  const lines = Object.entries(parts).flatMap(([label, text]) => (text.trim() ? [`${label}: ${text}`] : []));
  return { at: saved.createdAt, text: lines.join("\n\n") };
}
