import type { Message, Prisma, Reader } from "@/lib/db/types";
import { isLive, liveSince, OFFLINE_AFTER_MS } from "@/lib/seats/presence";

export const HANDOVER_TAG = "sunset-protocol-handover";

/** Older handovers than these have found their next session, or never will. */
const LOOKED_AT = 10;
const LIFE = {
  externalId: true,
  activity: true,
  lastActivityAt: true,
  hook: { select: { activity: true, activityAt: true } },
} as const satisfies Prisma.SessionSelect;
type Life = Prisma.SessionGetPayload<{ select: typeof LIFE }>;
type Handover = Pick<Message, "id" | "senderId" | "sentAt" | "originSessionId">;

/** Hooks would have reported an end, so a session that has them and fell silent ran until it went offline. */
function endOf({ activity, lastActivityAt, hook }: Life): number {
  if (hook?.activity === "ended") return hook.activityAt.getTime();
  return lastActivityAt.getTime() + (hook && activity !== "ended" ? OFFLINE_AFTER_MS : 0);
}

/** Of a handover that names no known session: the only one then running, or with none the last before it. */
async function presumedWriter(db: Reader, { senderId, sentAt }: Handover): Promise<Life | null> {
  const earlier = await db.session.findMany({
    where: { seatId: senderId, role: "main", startedAt: { lt: sentAt } },
    select: LIFE,
    orderBy: { lastActivityAt: "desc" },
    take: LOOKED_AT,
  });
  const running = earlier.filter((session) =>
    session.activity === "ended"
      ? endOf(session) > sentAt.getTime()
      : session.lastActivityAt > liveSince(sentAt),
  );
  return running.length > 1 ? null : (running[0] ?? earlier[0] ?? null);
}

/** It has begun a turn since, so the handover was not its last word, and its hooks will report its end. */
async function wentOn(db: Reader, { externalId: sessionId, hook }: Life, since: Date): Promise<boolean> {
  return (
    hook !== null && (await db.memory.count({ where: { sessionId, kind: "turn", at: { gt: since } } })) > 0
  );
}

/** One that was opened and closed without a turn took nothing over. */
async function firstToWork(db: Reader, where: Prisma.SessionWhereInput): Promise<string | null> {
  const sessions = await db.session.findMany({
    where,
    select: { externalId: true, activity: true },
    orderBy: [{ startedAt: "asc" }, { id: "asc" }],
    take: LOOKED_AT,
  });
  for (const { externalId: sessionId, activity } of sessions) {
    if (activity !== "ended") return sessionId;
    if (await db.memory.findFirst({ where: { sessionId }, select: { seq: true } })) return sessionId;
  }
  return sessions[LOOKED_AT - 1]?.externalId ?? null;
}

async function serves(db: Reader, handover: Handover, sessionId: string, now: Date): Promise<boolean> {
  const { id, senderId: seatId, sentAt, originSessionId: origin } = handover;
  if (origin === sessionId) return true;
  // A transcript can date a session a little before its first hook, which must not cost it what it was given.
  const briefs = await db.recovery.findMany({ where: { handoverId: id }, select: { sessionId: true } });
  const given = [...new Set(briefs.flatMap((brief) => brief.sessionId ?? []))];
  if (given.includes(sessionId)) return true;

  const named =
    origin && (await db.session.findFirst({ where: { seatId, externalId: origin }, select: LIFE }));
  const author = named || (await presumedWriter(db, handover));
  if (author?.externalId === sessionId) return true;
  const writer = author && (named || (await wentOn(db, author, sentAt))) ? author : null;
  if (writer && isLive(writer, now)) return false;

  const left = new Date(Math.max(sentAt.getTime(), writer ? endOf(writer) : 0));
  const next = await firstToWork(db, {
    seatId,
    role: "main",
    externalId: { not: author?.externalId },
    OR: [{ startedAt: { gte: left } }, { externalId: { in: given } }],
  });
  // A session that is not on record yet is only now beginning.
  return next
    ? next === sessionId
    : (await db.session.count({ where: { seatId, externalId: sessionId } })) === 0;
}

/**
 * The handover that serves a session, read or not: its own, or one whose writer had ended when it began as the
 * seat's next. `sessionId` is the harness's id; without one, the seat's newest serves.
 */
export async function latestHandover(
  db: Reader,
  seatId: string,
  sessionId: string | null,
  now: Date,
): Promise<Message | null> {
  const where = { senderId: seatId, handover: true, retractedAt: null };
  // By time, since an imported one can be later than its place says.
  const orderBy: Prisma.MessageOrderByWithRelationInput[] = [{ sentAt: "desc" }, { seq: "desc" }];
  if (sessionId === null) return db.message.findFirst({ where, orderBy });
  const newest = await db.message.findMany({
    where,
    select: { id: true, senderId: true, sentAt: true, originSessionId: true },
    orderBy,
    take: LOOKED_AT,
  });
  for (const handover of newest) {
    if (await serves(db, handover, sessionId, now))
      return db.message.findUnique({ where: { id: handover.id } });
  }
  return db.message.findFirst({ where: { ...where, originSessionId: sessionId }, orderBy });
}

/** Whether a session that has just begun takes over earlier work, and so needs the brief. */
export async function handoverWaiting(
  db: Reader,
  seatId: string,
  sessionId: string,
  now: Date,
): Promise<boolean> {
  return (await latestHandover(db, seatId, sessionId, now)) !== null;
}
