import { randomUUID } from "node:crypto";
import { alertVerdict } from "@/lib/alerts/due";
import type { AlertKind } from "@/lib/alerts/views";
import { groupBy } from "@/lib/core/group";
import type { Incident } from "@/lib/db/types";
import type { FoundNeed } from "./found";
import { keyOf } from "./keys";

/** A need that comes back within this is the same incident. A cleared one is forgotten after it. */
const RELAPSE_MS = 10 * 60_000;

/** A harness may report one prompt twice, this far apart. */
const ECHO_MS = 15_000;

/** An agent that waits again has asked something else, even if no survey saw it work in between. */
function continues(incident: Incident, need: FoundNeed | undefined): boolean {
  if (incident.kind !== "waiting") return true;
  const heardAfter = Date.parse(need?.at ?? "") - incident.since.getTime();
  return !incident.clearedAt && !(heardAfter > (incident.snoozedUntil ? 0 : ECHO_MS));
}

function textOf({
  name,
  reason,
  detail,
  remedy,
}: FoundNeed): Pick<Incident, "name" | "reason" | "detail" | "remedy"> {
  return { name, reason, detail, remedy };
}

function begin(need: FoundNeed, siblings: readonly Incident[], now: Date): Incident {
  const { seatId, kind, subjectId, at } = need;
  // Going from red to orange is no news, to somebody who was told of the red or has snoozed it.
  const red = kind === "orange" ? siblings.find((other) => other.kind === "red") : undefined;
  return {
    ...{ id: randomUUID(), seatId, kind, subjectId, ...textOf(need) },
    since: at ? new Date(at) : now,
    noticedAt: now,
    clearedAt: null,
    snoozedUntil: red?.snoozedUntil ?? null,
    snoozedBy: red?.snoozedBy ?? null,
    alertedAt: null,
    silent: Boolean(red?.alertedAt),
  };
}

function resume(incident: Incident, need: FoundNeed): Incident {
  const since = incident.kind === "waiting" && need.at ? new Date(need.at) : incident.since;
  return { ...incident, ...textOf(need), since, clearedAt: null };
}

function withoutSpentSnooze(incident: Incident, now: Date): Incident {
  const spent = incident.snoozedUntil && incident.snoozedUntil <= now;
  return spent ? { ...incident, snoozedUntil: null, snoozedBy: null } : incident;
}

/** The incidents as they should be stored, given those that are and the needs that the roster shows now. */
export function reconcile(
  stored: readonly Incident[],
  found: ReadonlyMap<string, FoundNeed>,
  muted: readonly AlertKind[],
  now: Date,
): Incident[] {
  const kept = stored
    .filter(({ clearedAt }) => !clearedAt || now.getTime() - clearedAt.getTime() < RELAPSE_MS)
    .map((incident) => withoutSpentSnooze(incident, now));
  const bySeat = groupBy(kept, ({ seatId }) => seatId);
  const continuable = kept.filter((incident) => continues(incident, found.get(keyOf(incident))));
  const byKey = new Map(continuable.map((incident) => [keyOf(incident), incident]));

  const open = [...found].map(([key, need]): Incident => {
    const siblings = bySeat.get(need.seatId) ?? [];
    const known = byKey.get(key);
    const incident = known ? resume(known, need) : begin(need, siblings, now);
    if (incident.alertedAt || incident.silent) return incident;
    const verdict = alertVerdict(incident, { siblings, evidenceAt: need.at, muted }, now);
    return { ...incident, alertedAt: verdict === "alert" ? now : null, silent: verdict === "never" };
  });
  const openIds = new Set(open.map(({ id }) => id));
  const cleared = kept.filter(({ id }) => !openIds.has(id));
  return [...open, ...cleared.map((incident) => ({ ...incident, clearedAt: incident.clearedAt ?? now }))];
}
