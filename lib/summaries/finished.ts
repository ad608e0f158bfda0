import { setImmediate } from "node:timers/promises";
import { recordChanges } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import type { Reader } from "@/lib/db/types";
import { isLive, liveSince } from "@/lib/seats/presence";
import { drawSummary, readRecord } from "./draw";
import { type NewSummary, storeSummary } from "./store";

const AT_ONCE = 25;
/** Older history is never sent to a chat endpoint, however much of it is imported. */
export const MODEL_WINDOW_MS = 24 * 60 * 60_000;

/** Sessions with records that no summary covers, or that have changed hands since. The latest first. */
async function uncovered(db: Reader): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT s."id" FROM "Session" s JOIN "Archive" a ON a."sessionId" = s."id"
    LEFT JOIN "Summary" m ON m."transcriptId" = s."id"
    WHERE s."role" = 'main' AND a."records" > 0 AND (m."seq" IS NULL OR m."records" <> a."records"
      OR m."seatId" <> s."seatId" OR m."projectId" <> s."projectId")
    ORDER BY s."lastActivityAt" DESC`;
  return rows.map(({ id }) => id);
}

async function summariseSome(ctx: Runtime, ids: string[]): Promise<number> {
  const db = ctx.store.read;
  const sessions = await db.session.findMany({
    where: { id: { in: ids } },
    omit: { tracker: true, health: true, sparkline: true, edits: true },
    include: { archive: { select: { records: true, revision: true } } },
  });
  const drawn: { summary: NewSummary & { transcriptId: string }; revision?: number }[] = [];
  for (const session of sessions.filter((one) => !isLive(one, ctx.now()))) {
    const {
      id: transcriptId,
      seatId,
      projectId,
      externalId: sessionId,
      lastActivityAt: at,
      archive,
    } = session;
    const { turns, ...totals } = await readRecord(db, { seatId, sessionId });
    const summary = {
      ...drawSummary(session, turns),
      ...{ ...totals, transcriptId, seatId, projectId, sessionId, at, records: archive?.records },
      source: "record" as const,
      awaitsModel: turns.length > 0 && ctx.now().getTime() - at.getTime() < MODEL_WINDOW_MS,
    };
    drawn.push({ summary, revision: archive?.revision });
  }
  if (drawn.length === 0) return 0;
  return ctx.store.write(async (tx) => {
    // One that has grown, or been purged, since it was read is left for the next round.
    const archives = await tx.archive.findMany({
      where: { sessionId: { in: ids } },
      select: { sessionId: true, revision: true },
    });
    const revisions = new Map(archives.map(({ sessionId, revision }) => [sessionId, revision]));
    const current = drawn.filter(({ summary, revision }) => revisions.get(summary.transcriptId) === revision);
    for (const { summary } of current) await storeSummary(tx, summary);
    await recordChanges(tx, ctx, "memory", [...new Set(current.map(({ summary }) => summary.seatId))]);
    return current.length;
  });
}

/** Draws a summary from the record for each session that has ended or gone silent. Returns how many. */
export async function summariseFinished(ctx: Runtime): Promise<number> {
  const db = ctx.store.read;
  const live = await db.session.findMany({
    where: { activity: { not: "ended" }, lastActivityAt: { gt: liveSince(ctx.now()) } },
    select: { id: true },
  });
  const running = new Set(live.map(({ id }) => id));
  const ids = (await uncovered(db)).filter((id) => !running.has(id));
  let written = 0;
  for (let from = 0; from < ids.length; from += AT_ONCE) {
    written += await summariseSome(ctx, ids.slice(from, from + AT_ONCE));
    await setImmediate();
  }
  return written;
}

/** How long it is until the live session that has been silent longest counts as finished. */
export async function untilNextFinished({ store, now }: Runtime): Promise<number> {
  const since = liveSince(now());
  const { _min } = await store.read.session.aggregate({
    where: { activity: { not: "ended" }, lastActivityAt: { gt: since } },
    _min: { lastActivityAt: true },
  });
  return (_min.lastActivityAt?.getTime() ?? Infinity) - since.getTime();
}
