import { findHarness } from "@/lib/harnesses/registry";
import { pauseReason } from "@/lib/wake/decide";
import { nextRouteOf } from "@/lib/wake/errands";
import type { SessionFacts, WakeFacts } from "@/lib/wake/facts";
import type { Contact } from "@/lib/wake/present";
import { compactRouteAmong, NO_COURIER } from "@/lib/wake/reach";
import { ROUTE_LABELS } from "@/lib/wake/routes";
import type { WakeView } from "@/lib/wake/views";
import type { Abilities, Ability } from "./views";

const now = (reason: string): Ability => ({ works: "now", reason, fix: null });
const later = (reason: string, fix: string | null): Ability => ({ works: "later", reason, fix });
const never = (reason: string, fix: string | null): Ability => ({ works: "never", reason, fix });

const NOT_RUNNING = never("No session of it is running.", "Start the agent.");

function compacting(facts: WakeFacts, session: SessionFacts | null, wake: WakeView): Ability {
  const harness = findHarness(facts.seat.harness);
  if (!harness) return never("Watchbill cannot compact this harness.", "Use the harness's own command.");
  if (!session) return NOT_RUNNING;
  const route = compactRouteAmong(session.routes);
  if (session.lacksCourier) return never(NO_COURIER.cause, NO_COURIER.fix);
  if (!route)
    return never(`Nothing can tell this ${harness.label} session to compact.`, harness.reachFixes.compact);
  const paused = pauseReason(facts);
  return paused
    ? later(paused, wake.fix)
    : now(`It compacts through ${ROUTE_LABELS[route]}, once it is idle and has had its mail.`);
}

/** For anything that the agent has to be told. */
function telling(facts: WakeFacts, session: SessionFacts | null, wake: WakeView, contact: Contact): Ability {
  const hooked = contact.hooks === "active";
  if (hooked && session?.activity === "working") return now("It is told after its current tool call.");
  if (nextRouteOf(facts, session) && !pauseReason(facts) && wake.state !== "failing")
    return now("It is woken for this, once it is idle.");
  const fix = wake.fix ?? findHarness(facts.seat.harness)?.reachFixes.wake ?? null;
  if (wake.route)
    return later(
      pauseReason(facts) ?? (wake.state === "failing" ? wake.reason : "Nothing wakes this session of it."),
      fix,
    );
  if (hooked || contact.hooks === "installed")
    return later("Nothing wakes it, so it is told at its next prompt.", fix);
  if (contact.connected)
    return later("Nothing wakes it, so it is told when it next calls Watchbill over MCP.", fix);
  return never("It is only watched, so it can be told nothing.", fix);
}

/** `sessionId` is Watchbill's id for the session that a request would go to. */
export function abilitiesOf(
  facts: WakeFacts,
  sessionId: string | null,
  wake: WakeView,
  contact: Contact,
): Abilities {
  const session = facts.sessions.find(({ id }) => id === sessionId) ?? null;
  const told = telling(facts, session, wake, contact);
  const stopped = sessionId !== null && !session && !wake.route;
  const paused = pauseReason(facts);
  return {
    recover:
      told.works === "never"
        ? later("It is only watched, so the brief waits until it is connected.", told.fix)
        : told,
    refresh: stopped ? NOT_RUNNING : told,
    checkpoint:
      stopped || told.works === "never" ? now("It cannot be asked, so one is drawn from the record.") : told,
    compact: compacting(facts, session, wake),
    wake:
      wake.route && !paused
        ? now(`It is woken through ${ROUTE_LABELS[wake.route]}, once it is idle.`)
        : never(wake.reason, wake.fix),
  };
}
