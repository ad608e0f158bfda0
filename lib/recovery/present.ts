import { mayReadTextOf } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import { fromJson } from "@/lib/db/json";
import type { Recovery, Seat } from "@/lib/db/types";
import type { Check } from "./check";
import { confidenceSchema, occasionSchema, type RecoveryView, recoveryStateSchema } from "./views";

/** A caller who may not read the seat's text still sees how each check ended. */
export function presentRecovery(
  ctx: Context,
  recovery: Recovery,
  seat: Pick<Seat, "id" | "name" | "host">,
): RecoveryView {
  const readable = mayReadTextOf(ctx.caller, seat);
  return {
    id: recovery.id,
    seat: seat.name,
    state: recoveryStateSchema.parse(recovery.state),
    confidence: confidenceSchema.parse(recovery.confidence),
    requestedBy: recovery.requestedBy,
    occasion: occasionSchema.nullable().parse(recovery.occasion),
    at: recovery.at.toISOString(),
    deliveredAt: recovery.deliveredAt?.toISOString() ?? null,
    confirmedAt: recovery.confirmedAt?.toISOString() ?? null,
    acknowledgedAt: recovery.acknowledgedAt?.toISOString() ?? null,
    agentVerdict: confidenceSchema.nullable().parse(recovery.agentVerdict),
    agentNote: readable ? recovery.agentNote : null,
    checks: fromJson<Check[]>(recovery.checks).map((check) =>
      readable ? check : { key: check.key, status: check.status, summary: null, findings: [], remedy: null },
    ),
    ledger: readable ? recovery.ledger : null,
    brief: (readable && recovery.brief) || null,
  };
}
