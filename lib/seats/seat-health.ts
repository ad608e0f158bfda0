import { fromJson } from "@/lib/db/json";
import type { Session } from "@/lib/db/types";
import { type Assessment, levelSchema } from "@/lib/health/model";
import { isLive } from "./presence";
import type { SeatView } from "./views";

type Assessed = Pick<Session, "id" | "activity" | "lastActivityAt" | "health">;

export function assessmentOf(session: Pick<Session, "health">): Assessment | null {
  return fromJson<Assessment | null>(session.health);
}

/** Within one level, a session that warrants a warning is worse than one that does not. */
function severity(session: Assessed): number {
  const health = assessmentOf(session);
  if (!health) return -1;
  const excused = health.recoveryArmed || health.tooLittleEvidence;
  return levelSchema.options.indexOf(health.level) * 2 + (excused ? 0 : 1);
}

function latestFirst(a: Assessed, b: Assessed): number {
  return b.lastActivityAt.getTime() - a.lastActivityAt.getTime() || a.id.localeCompare(b.id);
}

/** The main session that stands for its seat: the worst live one, else the latest. */
export function shownSession<Row extends Assessed>(sessions: readonly Row[], now: Date): Row | null {
  const live = sessions.filter((session) => isLive(session, now));
  const worst = live.sort((a, b) => severity(b) - severity(a) || latestFirst(a, b))[0];
  return worst ?? sessions.toSorted(latestFirst)[0] ?? null;
}

export function seatHealth(
  session: (Assessed & Pick<Session, "sparkline">) | null,
  now: Date,
): SeatView["health"] {
  const health = session && assessmentOf(session);
  const past = session !== null && !isLive(session, now);
  const whyUnknown = session ? "Its session has not been assessed yet" : "No session seen yet";
  return {
    level: health?.level ?? "unknown",
    reason: health?.reason ?? whyUnknown,
    recommendation: health?.recommendation ?? null,
    past,
    tooLittleEvidence: health?.tooLittleEvidence ?? false,
    recoveryArmed: !past && (health?.recoveryArmed ?? false),
    context: health?.context ?? null,
    forecast: (!past && health?.forecast) || null,
    sparkline: session ? fromJson<(number | null)[]>(session.sparkline) : [],
  };
}
