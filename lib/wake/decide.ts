import { plural } from "@/lib/core/text";
import { presenceOf } from "@/lib/seats/presence";
import { type Errand, errandsOf, whyNoNewWork } from "./errands";
import type { SessionFacts, WakeFacts } from "./facts";

/** Another hook of the user's may yet take up a turn that has just ended. */
const SETTLE_MS = 400;
/** A webhook's agent has this long to begin its turn, before it is woken for another request or compacted. */
const TURN_BEGINS_WITHIN_MS = 30_000;

export interface Hold {
  state: "pending" | "suppressed";
  reason: string;
  /** When it may end by itself. */
  until?: Date;
}

export type Decision = { send: Errand } | { hold: Hold } | null;

const pending = (reason: string, until?: Date): Hold => ({ state: "pending", reason, until });
const suppressed = (reason: string): Hold => ({ state: "suppressed", reason });
const after = (time: Date, ms: number): Date => new Date(time.getTime() + ms);

export const PAUSED = "All wakes were paused";

export function pauseReason({ team: { paused } }: WakeFacts): string | null {
  return paused && `${PAUSED} by ${paused.by}.`;
}

/** What a person asks for or writes is outside the budgets. */
export function isCounted({ kind, action, causes }: Errand): boolean {
  if (kind === "compact") return false;
  return action ? Boolean(action.unattended) : !causes.some(({ fromPerson }) => fromPerson);
}

function suppression(facts: WakeFacts, errand: Errand): Hold | null {
  const { team, used } = facts;
  const refused = pauseReason(facts) ?? (errand.action ? null : whyNoNewWork(facts, errand.session));
  if (refused) return suppressed(refused);
  if (!errand.action && errand.causes.length === 0) {
    return suppressed(
      `Its mail ends a chain of ${plural(team.hopLimit, "wake")} among agents, which is the hop limit.`,
    );
  }
  if (!isCounted(errand)) return null;
  if (used >= team.seatBudget)
    return suppressed(`It has had its budget of ${plural(team.seatBudget, "wake")} this hour.`);
  if (team.used < team.teamBudget) return null;
  return suppressed(`The team has had its budget of ${plural(team.teamBudget, "wake")} this hour.`);
}

function occupation(session: SessionFacts, action: Errand["action"], now: Date): Hold | null {
  const presence = presenceOf(session, now);
  // A session that has been silent for hours reads as offline, whatever it was doing.
  if (session.activity === "waiting")
    return pending("It is waiting on a person, and a wake never answers for one.");
  // Only a new turn shows that a limit has ended, so a person must be able to start one.
  if (presence === "rate-limited" && (!action || action.unattended))
    return pending("It is rate-limited. Once the limit has ended, test its wake or prompt it.");
  if (presence === "working" || presence === "stuck")
    return pending("It is in a turn, and will be woken after it.");
  const settled = after(session.lastActivityAt, SETTLE_MS);
  if (!session.beingTold && settled <= now) return null;
  return pending("Its turn has only just ended.", after(now, SETTLE_MS / 2));
}

function delay(
  { config, underWay, actions }: WakeFacts,
  { kind, session, route, action, causes }: Errand,
  now: Date,
): Hold | null {
  if (underWay) return pending("A wake is on its way.");
  const occupied = session && occupation(session, action, now);
  if (occupied) return occupied;

  const wokenAt = kind === "compact" && action?.wokenAt;
  if (wokenAt && session && session.lastActivityAt < wokenAt && after(wokenAt, TURN_BEGINS_WITHIN_MS) > now)
    return pending("It has been woken for its mail, and will compact after that.");

  const awaited = actions.some(
    ({ state, wokenAt }) => state === "queued" && wokenAt && after(wokenAt, TURN_BEGINS_WITHIN_MS) > now,
  );
  if (awaited && route === "webhook" && action && action.kind !== "wake")
    return pending("It has just been woken for an earlier request, and collects this one with it.");

  // A request that was made since the last attempt is tried at once.
  const askedSince = action && config?.obstacleAt && action.createdAt > config.obstacleAt;
  if (config?.retryAt && config.retryAt > now && !askedSince)
    return pending(`${config.obstacle} It will be tried again.`, config.retryAt);

  const due = new Date(causes.reduce((first, { wakeAt }) => Math.min(first, wakeAt.getTime()), Infinity));
  return !action && due > now
    ? pending("Its mail waits a moment, so that more can share the wake.", due)
    : null;
}

/** What to do for a seat now. Null when nothing is wanted of it that a route could bring about. */
export function decide(facts: WakeFacts, now: Date): Decision {
  const holds: Hold[] = [];
  for (const errand of errandsOf(facts, now)) {
    const hold = suppression(facts, errand) ?? delay(facts, errand, now);
    if (!hold) return { send: errand };
    holds.push(hold);
  }
  const hold = holds.find(({ until }) => until) ?? holds[0];
  return hold ? { hold } : null;
}
