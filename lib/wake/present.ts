import { findHarness } from "@/lib/harnesses/registry";
import type { SeatView } from "@/lib/seats/views";
import { decide, pauseReason } from "./decide";
import { mainSessionOf, nextRouteOf, whyNoNewWork } from "./errands";
import type { WakeFacts } from "./facts";
import { NO_COURIER } from "./reach";
import { ROUTE_LABELS, type WakeRoute } from "./routes";
import type { WakeView } from "./views";

const FAILING_FROM = 3;

/** How a seat hears from Watchbill when it is awake. */
export interface Contact {
  connected: boolean;
  hooks: SeatView["hooks"]["state"];
}

type Standing = Pick<WakeView, "state" | "reason" | "fix">;

export function howItHears({ connected, hooks }: Contact): string {
  if (hooks === "active" || hooks === "installed")
    return "Its hooks deliver mail and briefs at its next prompt or tool call.";
  if (hooks === "silent")
    return "Its hooks are silent, so mail and briefs wait until it calls Watchbill over MCP.";
  return connected
    ? "It has no hooks, so mail and briefs wait until it next calls Watchbill over MCP."
    : "It is only watched, so mail and briefs wait until it is connected.";
}

function off({ seat, config, sessions }: WakeFacts, contact: Contact): Standing {
  const because = (cause: string, fix: string): Standing => ({
    state: "off",
    reason: `${cause} ${howItHears(contact)}`,
    fix,
  });
  const change = "An admin can change its wake route.";
  if (config?.route === "off") return because("Its wakes are turned off.", change);
  if (sessions.some(({ lacksCourier }) => lacksCourier)) return because(NO_COURIER.cause, NO_COURIER.fix);
  if (config?.route)
    return because(
      `Only ${ROUTE_LABELS[config.route as WakeRoute]} may wake it, which does not reach it now.`,
      change,
    );
  const usual =
    findHarness(seat.harness)?.reachFixes.wake ?? "An admin can give it a webhook that starts its turn.";
  const stopped = sessions.length === 0 && ["active", "installed"].includes(contact.hooks);
  return stopped
    ? because("No session of it is running.", "Start the agent.")
    : because("Nothing wakes this agent.", usual);
}

function standing(facts: WakeFacts, route: WakeRoute, now: Date): Standing {
  const { config, underWay } = facts;
  const paused = pauseReason(facts);
  if (paused) return { state: "suppressed", reason: paused, fix: "An operator can resume them." };
  if (config && config.failures >= FAILING_FROM) {
    const reason = `Its last ${config.failures} wakes failed. ${config.obstacle}`;
    return { state: "failing", reason, fix: "Mend the cause, and then test the wake." };
  }
  const decision = decide(facts, now);
  if (decision && "hold" in decision)
    return { state: decision.hold.state, reason: decision.hold.reason, fix: null };
  if (decision || underWay) return { state: "pending", reason: "A wake is on its way.", fix: null };
  const refused = whyNoNewWork(facts, mainSessionOf(facts));
  if (refused) return { state: "suppressed", reason: refused, fix: null };
  return { state: "armed", reason: `Mail and requests wake it through ${ROUTE_LABELS[route]}.`, fix: null };
}

export function presentWake(facts: WakeFacts, contact: Contact, now: Date): WakeView {
  const route = nextRouteOf(facts, mainSessionOf(facts)) ?? null;
  const { deliveredAt, deliveredBy } = facts.config ?? {};
  return {
    ...(route ? standing(facts, route, now) : off(facts, contact)),
    route,
    lastDelivery: deliveredAt ? { at: deliveredAt.toISOString(), route: deliveredBy as WakeRoute } : null,
  };
}
