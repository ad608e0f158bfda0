import type { Presence } from "./views";

export const STUCK_AFTER_MS = 15 * 60_000;
export const OFFLINE_AFTER_MS = 4 * 60 * 60_000;

/** A reply that does not say it is the last is taken to be, once nothing has followed for this long. */
const REPLY_SETTLES_MS = 60_000;

export interface SessionActivity {
  activity: string;
  lastActivityAt: Date;
}

/** Of several live sessions, a seat shows the one that most needs a person. */
const MOST_PRESSING_FIRST: readonly Presence[] = [
  "waiting",
  "stuck",
  "rate-limited",
  "working",
  "idle",
  "unknown",
];

/** Whatever was last heard at or before this time is offline. */
export function liveSince(now: Date): Date {
  return new Date(now.getTime() - OFFLINE_AFTER_MS);
}

export function presenceOf({ activity, lastActivityAt }: SessionActivity, now: Date): Presence {
  const silence = now.getTime() - lastActivityAt.getTime();
  if (activity === "ended" || silence >= OFFLINE_AFTER_MS) return "offline";
  if (activity === "working") return silence >= STUCK_AFTER_MS ? "stuck" : "working";
  if (activity === "replied") return silence >= REPLY_SETTLES_MS ? "idle" : "working";
  return activity === "waiting" || activity === "rate-limited" || activity === "idle" ? activity : "unknown";
}

export function isLive(session: SessionActivity, now: Date): boolean {
  return presenceOf(session, now) !== "offline";
}

/** What was last known of a live seat says nothing once its machine is silent, unless its hooks have been heard since. */
export function presenceOnMachine(presence: Presence, heardAt: number, silentAt: Date | undefined): Presence {
  const live = presence !== "offline" && presence !== "never-connected";
  return live && silentAt && heardAt <= silentAt.getTime() ? "unknown" : presence;
}

/** A call with the seat's token is a sign of life too, unless a session was seen to stop after it. */
export function seatPresence(
  sessions: readonly SessionActivity[],
  connectedAt: Date | null,
  now: Date,
): Presence {
  const shown = new Set(sessions.map((session) => presenceOf(session, now)));
  const pressing = MOST_PRESSING_FIRST.find((presence) => shown.has(presence));
  if (pressing) return pressing;
  if (!connectedAt) return sessions.length > 0 ? "offline" : "never-connected";
  const calledLast = sessions.every((session) => session.lastActivityAt < connectedAt);
  return calledLast && connectedAt > liveSince(now) ? "idle" : "offline";
}
