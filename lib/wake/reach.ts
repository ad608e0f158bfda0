import type { SessionHook } from "@/lib/db/types";
import { presenceOf, type SessionActivity } from "@/lib/seats/presence";
import { COMPACT_ROUTES, MACHINE_ROUTES, type MachineRoute, type Route } from "./routes";

/** An agent that was left overnight, or over a weekend, is still there. Its machine checks before it sends. */
const REMEMBERED_MS = 7 * 24 * 60 * 60_000;
/** The waiter that a turn's end starts has this long to call in. */
const REARMS_WITHIN_MS = 5000;

export const NO_COURIER = {
  cause: "No collector is running on its machine.",
  fix: "Run `watchbill collect` there.",
};

export type Reached = SessionActivity & { hook: Pick<SessionHook, "routes" | "waiterUntil"> | null };

export function rememberedSince(now: Date): Date {
  return new Date(now.getTime() - REMEMBERED_MS);
}

export function knownRoutes(reported: readonly string[]): MachineRoute[] {
  return MACHINE_ROUTES.filter((route) => reported.includes(route));
}

function hasWaiter(session: Reached, now: Date): boolean {
  const until = session.hook?.waiterUntil;
  if (!until) return false;
  const willRearm =
    !["idle", "offline"].includes(presenceOf(session, now)) ||
    now.getTime() - session.lastActivityAt.getTime() < REARMS_WITHIN_MS;
  return until > now || willRearm;
}

/** `hasCourier` is false on a machine whose hooks report, but where no collector runs. */
export function routesTo(session: Reached, hasCourier: boolean, now: Date): Route[] {
  if (session.activity === "ended" || session.lastActivityAt <= rememberedSince(now)) return [];
  const reported = hasCourier ? knownRoutes(session.hook?.routes?.split(" ") ?? []) : [];
  return hasWaiter(session, now) ? ["rewake", ...reported] : reported;
}

export function compactRouteAmong(routes: readonly Route[]): Route | undefined {
  return COMPACT_ROUTES.find((route) => routes.includes(route));
}
