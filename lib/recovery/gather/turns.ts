import type { Context } from "@/lib/core/context";
import type { Memory, Prisma, Reader } from "@/lib/db/types";
import { searchMemories } from "@/lib/memory/search";
import { liveSince } from "@/lib/seats/presence";
import { isAbout, termOf } from "../anchors";
import type { Anchor, Mail, SeatRecord, Turn } from "../evidence";
import { shownTurns } from "../shown-turns";
import { stringsOf } from "./strings";
import type { Subject } from "./subject";

const MAX_TURNS = 20;
const MAX_RECALLED = 4;

function turnOf(memory: Memory, author: string, earlierSession: boolean): Turn {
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

/** The session's turns and the seat's notes, and never those of another session that is still live. */
export async function readTurns(
  db: Reader,
  { seat, session, sessionId }: Subject,
  now: Date,
): Promise<Pick<SeatRecord, "turns" | "firstTurn">> {
  const live = await db.session.findMany({
    where: { seatId: seat.id, activity: { not: "ended" }, lastActivityAt: { gt: liveSince(now) } },
    select: { externalId: true },
  });
  const others = live.map(({ externalId }) => externalId).filter((id) => id !== sessionId);
  const newest = (where: Prisma.MemoryWhereInput): Promise<Memory[]> =>
    db.memory.findMany({
      where: { seatId: seat.id, OR: [{ sessionId: null }, { sessionId: { notIn: others } }], AND: where },
      orderBy: [{ at: "desc" }, { seq: "desc" }],
      take: MAX_TURNS,
    });
  const own = session
    ? await newest({ OR: [{ sessionId }, { kind: "note", at: { gte: session.startedAt } }] })
    : [];
  const memories = hasWorkOfItsOwn(own) ? own : await newest({});
  const isEarlier = ({ id }: Memory): boolean => session !== null && !own.some((each) => each.id === id);
  const first =
    session &&
    (await db.memory.findFirst({
      where: { seatId: seat.id, sessionId, kind: "turn", prompt: { not: "" } },
      orderBy: { at: "asc" },
    }));
  return {
    turns: memories.map((memory) => turnOf(memory, seat.name, isEarlier(memory))),
    firstTurn: first && turnOf(first, seat.name, false),
  };
}

/** One that the agent saved itself, for this session, after its handover and within its recent turns. */
export async function readCheckpoint(
  db: Reader,
  { seat, sessionId }: Subject,
  handover: Mail | null,
  turns: readonly Turn[],
): Promise<SeatRecord["checkpoint"]> {
  const saved = await db.checkpoint.findFirst({
    where: {
      seatId: seat.id,
      origin: "agent",
      OR: sessionId ? [{ sessionId }, { sessionId: null }] : undefined,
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

/** Searched as the seat, so that the brief is the same whoever asked for it. */
export async function recall(
  ctx: Context,
  { seat, project }: Subject,
  anchors: readonly Anchor[],
  turns: readonly Turn[],
): Promise<Turn[]> {
  if (anchors.length === 0) return [];
  const oldestShown = turns.findIndex(({ id }) => id === shownTurns(turns).at(-1)?.id);
  const found = await searchMemories(
    { ...ctx, caller: { kind: "seat", id: seat.id, name: seat.name, sessionId: null } },
    {
      terms: anchors.map(termOf),
      projectId: project.id,
      excludeIds: turns.slice(0, oldestShown + 1).map(({ id }) => id),
      limit: 5 * MAX_RECALLED,
    },
  );
  return found
    .map((memory) => turnOf(memory, memory.seat.name, false))
    .filter((memory) => isAbout(memory, anchors))
    .slice(0, MAX_RECALLED);
}
