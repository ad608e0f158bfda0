import { recordChange } from "@/lib/changes/record";
import { saveAutomaticCheckpoint } from "@/lib/checkpoints/automatic";
import { asSystem, type Runtime } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import { storable } from "@/lib/core/text";
import { insertRows } from "@/lib/db/insert";
import { toJson } from "@/lib/db/json";
import type { Prisma, Session, Tx } from "@/lib/db/types";
import type { Assessment } from "@/lib/health/model";
import { observeTranscript } from "@/lib/recovery/observe";
import { isLive, type SessionActivity } from "@/lib/seats/presence";
import { assessmentOf } from "@/lib/seats/seat-health";
import { recordTrends } from "@/lib/trends/record";
import { assessFold, type Basis, withTask } from "./basis";
import { type Lane, laneOf } from "./fold/lane";
import type { Folded } from "./fold/state";
import { laterActivity } from "./hooked";
import { saveTurns, type TurnOwner } from "./memories";

type Facts = "title" | "cwd" | "branch" | "model" | "version" | "startedAt" | "lastActivityAt" | "activity";
type Columns = Pick<Session, Facts | "laneSince"> &
  Lane &
  Record<"tracker" | "health" | "sparkline" | "edits", Prisma.InputJsonValue>;

export interface Derived {
  folded: Folded;
  health: Assessment;
  /** The session's row, as far as it follows from the records. */
  columns: Columns;
}

const text = (value: string | null): string | null => value && storable(value);

/** `undated` stands in for the times of a session that has done nothing yet. */
export async function derive(ctx: Runtime, folded: Folded, basis: Basis, undated: Date): Promise<Derived> {
  const { state, tracker } = folded;
  const health = assessFold(folded, await withTask(ctx, basis, state));
  const lane = laneOf(state.lane, basis);
  const startedAt = new Date(state.startedAt ?? undated);
  const columns = {
    ...lane,
    laneBranch: text(lane.laneBranch),
    laneSince: state.work?.laneSince ? new Date(state.work.laneSince) : null,
    edits: toJson(state.work?.edits ?? []),
    title: text(state.title ?? state.firstPrompt),
    cwd: text(state.cwd),
    branch: text(state.lane.branch),
    model: tracker.model,
    version: tracker.version,
    startedAt,
    lastActivityAt: new Date(state.lastActivityAt ?? startedAt),
    activity: state.activity,
    tracker: toJson(tracker),
    health: toJson(health),
    sparkline: toJson(state.sparkline),
  };
  return { folded, health, columns };
}

export async function saveColumns(tx: Tx, id: string, { columns, folded }: Derived): Promise<void> {
  const hook = await tx.sessionHook.findUnique({ where: { sessionId: id } });
  const { activity, lastActivityAt } = laterActivity(columns, folded.state.workedAt, hook);
  await tx.session.updateMany({ where: { id }, data: { ...columns, activity, lastActivityAt } });
}

/** A session that was opened and closed without a word stands for its seat only when there is no other. */
export async function electLatest(tx: Tx, seatId: string): Promise<void> {
  const find = (where: Prisma.SessionWhereInput): Promise<Pick<Session, "id" | "lastActivityAt"> | null> =>
    tx.session.findFirst({
      where: { seatId, role: "main", ...where },
      orderBy: [{ lastActivityAt: "desc" }, { id: "asc" }],
      select: { id: true, lastActivityAt: true },
    });
  const latest = (await find({ archive: { records: { gt: 0 } } })) ?? (await find({}));
  const [seat] = await tx.seat.updateManyAndReturn({
    where: { id: seatId },
    data: { latestSessionId: latest?.id ?? null },
    select: { archivedAt: true },
  });
  // An agent that works again must not do so out of sight.
  if (seat?.archivedAt && latest && latest.lastActivityAt > seat.archivedAt)
    await tx.seat.update({ where: { id: seatId }, data: { archivedAt: null } });
}

/** Writes the rows that hang off a session whose own row is written. Returns the ids of the turns among them. */
export async function saveHistory(
  tx: Tx,
  ctx: Runtime,
  session: TurnOwner & Pick<Session, "role">,
  folded: Folded,
): Promise<Set<string>> {
  const { id: sessionId, seatId } = session;
  const samples = folded.samples.map((sample) => ({ ...sample, sessionId }));
  const compactions = folded.compactions.map((compaction) => ({
    ...compaction,
    sessionId,
    recordId: text(compaction.recordId),
  }));
  await insertRows(tx, "HealthSample", samples);
  await insertRows(tx, "Compaction", compactions);
  await recordTrends(tx, session, folded);
  await recordChange(tx, ctx, "seat", seatId);
  await recordChange(tx, ctx, "transcript", seatId);
  if (session.role !== "main") return new Set();

  await electLatest(tx, seatId);
  if (folded.seen.length > 0) await observeTranscript(tx, asSystem(ctx), session, folded.seen);
  if (folded.turns.size > 0) await recordChange(tx, ctx, "memory", seatId);
  return saveTurns(tx, session, folded);
}

/** Called after the commit. A live session that has just turned red, or is about to compact, gets a checkpoint. */
export async function checkpointIfDue(
  ctx: Runtime,
  session: Pick<Session, "id" | "role"> & SessionActivity,
  before: Pick<Session, "health"> | null,
  health: Assessment,
): Promise<void> {
  const was = before && assessmentOf(before);
  const due =
    (health.level === "red" && was?.level !== "red") || (health.recoveryArmed && !was?.recoveryArmed);
  if (!due || session.role !== "main" || !isLive(session, ctx.now())) return;
  await saveAutomaticCheckpoint(asSystem(ctx), session.id).catch((error: unknown) =>
    log.error({ err: error, session: session.id }, "cannot save an automatic checkpoint"),
  );
}
