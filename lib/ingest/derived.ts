import { recordChanges } from "@/lib/changes/record";
import { saveAutomaticCheckpoint } from "@/lib/checkpoints/automatic";
import { asSystem, type Runtime } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import { storable } from "@/lib/core/text";
import { insertRows, updateRows } from "@/lib/db/insert";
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
import { electLatest } from "./latest";
import { saveTurns, type TurnOwner } from "./memories";
import { findHook } from "./stored";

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

export async function saveColumns(
  tx: Tx,
  sessions: readonly { id: string; derived: Derived }[],
): Promise<void> {
  const hooks = await Promise.all(sessions.map(({ id }) => findHook(tx, { sessionId: id })));
  const rows = sessions.map(({ id, derived: { columns, folded } }, place) => {
    const { activity, lastActivityAt } = laterActivity(columns, folded.state.workedAt, hooks[place] ?? null);
    return { id, ...columns, activity, lastActivityAt };
  });
  await updateRows(tx, "Session", "id", rows);
}

export interface History {
  session: TurnOwner & Pick<Session, "role">;
  folded: Folded;
}

function seatsOf(histories: readonly History[]): string[] {
  return [...new Set(histories.map(({ session }) => session.seatId))];
}

/** Writes the rows that hang off sessions whose own rows are written. */
export async function saveHistories(tx: Tx, ctx: Runtime, histories: readonly History[]): Promise<void> {
  const samples = histories.flatMap(({ session, folded }) =>
    folded.samples.map((sample) => ({ ...sample, sessionId: session.id })),
  );
  const compactions = histories.flatMap(({ session, folded }) =>
    folded.compactions.map((compaction) => ({
      ...compaction,
      sessionId: session.id,
      recordId: text(compaction.recordId),
    })),
  );
  await insertRows(tx, "HealthSample", samples);
  await insertRows(tx, "Compaction", compactions);
  await recordTrends(tx, histories);

  const main = histories.filter(({ session }) => session.role === "main");
  await recordChanges(tx, ctx, "seat", await electLatest(tx, ...seatsOf(main)));
  await recordChanges(tx, ctx, "activity", seatsOf(histories));
  await recordChanges(tx, ctx, "transcript", seatsOf(histories));
  for (const { session, folded } of main) {
    if (folded.seen.length > 0) await observeTranscript(tx, asSystem(ctx), session, folded.seen);
  }
  await recordChanges(tx, ctx, "memory", seatsOf(main.filter(({ folded }) => folded.turns.size > 0)));
  await saveTurns(tx, main);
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
