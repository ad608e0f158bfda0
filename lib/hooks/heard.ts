import { noteCompactionBegun } from "@/lib/actions/compaction";
import { recordChange } from "@/lib/changes/record";
import { saveCheckout } from "@/lib/collector/save-checkout";
import type { Context } from "@/lib/core/context";
import type { SessionHook } from "@/lib/db/types";
import { hooksKeepUp } from "@/lib/ingest/hooked";
import { electLatest } from "@/lib/ingest/latest";
import { reassessSession } from "@/lib/ingest/reassess";
import { assessmentOf } from "@/lib/seats/seat-health";
import { endChain } from "@/lib/wake/heard";
import { knownRoutes } from "@/lib/wake/reach";
import { activityAfter } from "./activity";
import { findHooked, type HookedSession } from "./bind";
import { isWorse, levelToTell } from "./level-notice";
import type { Report } from "./protocol";

export type HeardSession = HookedSession & { hook: SessionHook };

const IN_A_TURN: readonly string[] = ["prompt", "tool", "stop"];
const OUTRUN_WITHIN_MS = 3000;
const OWED_AFTER: Readonly<Record<string, string>> = { compact: "compaction", resume: "resume" };

/** Undefined when it stays as it is. A start that can be told nothing is made up for in the first turn. */
function owedAfter({ moment, source = "", mute }: Report, owed: string | null): string | undefined {
  // A compaction that is still owed its brief outranks the resume that follows it.
  if (moment !== "start" || owed === "compaction") return undefined;
  if (Object.hasOwn(OWED_AFTER, source)) return OWED_AFTER[source];
  return mute && !owed ? "start" : undefined;
}

function hookFields({ hook, health }: HookedSession, report: Report): Partial<SessionHook> {
  const { moment, subagent, window } = report;
  if (subagent) return {};
  const told = hook?.toldLevel ?? "green";
  const level = levelToTell(assessmentOf({ health }), told);
  return {
    window,
    routes: report.routes && knownRoutes(report.routes).join(" "),
    briefOwed: owedAfter(report, hook?.briefOwed ?? null),
    freshBriefId: IN_A_TURN.includes(moment) || moment === "pre-compact" ? null : undefined,
    toldLevel: isWorse(told, level) ? level : undefined,
  };
}

/** True when a report changes only the session's presence, on which its answer does not depend. */
export function isRoutine(session: HookedSession, report: Report, now: Date): session is HeardSession {
  const { window, routes, toldLevel } = hookFields(session, report);
  return (
    IN_A_TURN.includes(report.moment) &&
    !report.spooledAt &&
    !report.surroundings &&
    !report.wakeId &&
    (routes === undefined || routes === (session.hook?.routes ?? "")) &&
    hooksKeepUp(session.hook, now) &&
    session.hook?.freshBriefId === null &&
    toldLevel === undefined &&
    (window === undefined || window === session.hook.window)
  );
}

/** A harness that does not wait for its start's hook may have begun the first turn before that is heard. */
function isOutrun({ activity, hook }: HookedSession, { moment, mute }: Report, at: Date): boolean {
  const sinceMs = at.getTime() - (hook?.heardAt.getTime() ?? 0);
  return moment === "start" && mute && activity === "working" && sinceMs < OUTRUN_WITHIN_MS;
}

/** Stores what a report says of the session, and returns the session as it then stands. */
export async function noteHeard(ctx: Context, session: HookedSession, report: Report): Promise<HeardSession> {
  const { id: sessionId, seatId, hook: before } = session;
  const at = new Date(Math.min(ctx.now().getTime(), Date.parse(report.spooledAt ?? "") || Infinity));
  // What comes from the spool may have been overtaken.
  const overtaken =
    report.spooledAt && (at < session.lastActivityAt || (before !== null && at < before.heardAt));
  const activity =
    overtaken || isOutrun(session, report, at) ? null : activityAfter(session.activity, report);
  const { telling: _, ...fields } = hookFields(session, report);
  const update = {
    ...fields,
    ...(activity && { activity, activityAt: at }),
    heardAt: before && before.heardAt > at ? before.heardAt : at,
  };
  const { state, checkout, cwd } = report.surroundings ?? {};
  const dir = checkout?.root ?? cwd;

  const hook = await ctx.store.write(async (tx) => {
    if (activity)
      await tx.session.update({
        where: { id: sessionId },
        data: { activity, lastActivityAt: at },
        select: { id: true },
      });
    if (report.moment === "start" || report.moment === "end") await electLatest(tx, seatId);
    if (report.moment === "prompt" && !report.wakeId && !report.subagent) await endChain(tx, seatId);
    if (report.moment === "pre-compact" && !report.subagent) await noteCompactionBegun(tx, session);
    if (state && dir) await saveCheckout(tx, ctx, { host: session.seat.host, dir }, state);
    await recordChange(tx, ctx, "seat", seatId);
    const create = { sessionId, activity: session.activity, activityAt: session.lastActivityAt, ...update };
    return tx.sessionHook.upsert({ where: { sessionId }, create, update });
  });

  // Health depends on the window, and on whether hooks are there to deliver a brief.
  if (hooksKeepUp(before, at) && before?.window === hook.window) return { ...session, hook };
  await reassessSession(ctx, sessionId);
  return { ...((await findHooked(ctx.store.read, report)) ?? session), hook };
}
