import { isExcluded } from "@/lib/client/excluded";
import { readLocalSettings } from "@/lib/client/local-settings";
import { createExclusion } from "@/lib/collector/exclusion";
import { CARRIERS } from "@/lib/harnesses/delivery-registry";
import { readReach } from "@/lib/hooks/client/reach";
import type { Machine } from "@/lib/link/link";
import { isWakeText } from "@/lib/wake/marker";
import type { Order, Outcome } from "@/lib/wake/protocol";
import { archiveToEnd } from "./archive";
import type { Carrier } from "./carrier";

const NO_WAY: Outcome = { result: "gone", detail: "Its machine no longer knows that way to the session." };
const EXCLUDED: Outcome = { result: "gone", detail: "Its folder is excluded on its machine." };
const NOT_A_WAKE: Outcome = { result: "failed", detail: "Its machine refused a text that is not a wake's." };
const UNSETTLED: Outcome = {
  result: "failed",
  detail: "Its machine's settings.json cannot be read, so no session there is touched.",
};

/** Carries out orders on this machine. An order names only a session: where that is comes from its hook's file. */
export function createCourier(
  { env, link }: Machine,
  carriers: ReadonlyMap<string, Carrier> = CARRIERS,
): (order: Order) => Promise<Outcome> {
  const beganExcluded = createExclusion(env);
  return async (order) => {
    const { harness, sessionId, kind, text } = order;
    // Typed into a terminal, a text that began with `!` or `/` would be a command.
    if (kind === "wake" && !(isWakeText(text) && /^[ -~]+$/.test(text))) return NOT_A_WAKE;
    const carrier = carriers.get(harness);
    const reach = sessionId === null ? null : readReach(env, { harness, sessionId });
    if (!carrier || !reach?.routes.some((route) => route === order.route)) return NO_WAY;

    const { cwd, transcriptPath } = reach;
    const local = readLocalSettings(env);
    if (local.unusable) return UNSETTLED;
    if (cwd && isExcluded(env, local, cwd)) return EXCLUDED;
    if (transcriptPath && (await beganExcluded(transcriptPath, 0))) return EXCLUDED;

    const unarchived =
      order.kind === "compact" ? await archiveToEnd(link.archive, transcriptPath) : undefined;
    return unarchived ?? carrier(order, reach, env);
  };
}
