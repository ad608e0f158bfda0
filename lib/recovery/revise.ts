import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { fromJson, toJson } from "@/lib/db/json";
import type { Prisma, Recovery, Tx } from "@/lib/db/types";
import type { Check } from "./check";
import { confidenceOf, writeLedger } from "./ledger";

type Fields = Omit<Prisma.RecoveryUpdateInput, "laneState"> & { laneState?: string };

/** Writes a recovery's verdict and ledger again. The brief stays as the agent got it. */
export async function reviseChecks(
  tx: Tx,
  ctx: Context,
  recovery: Recovery,
  revise: (check: Check) => Check,
  fields: Fields,
): Promise<void> {
  const checks = fromJson<Check[]>(recovery.checks).map(revise);
  const ledger = writeLedger(checks, fields.laneState ?? recovery.laneState);
  await tx.recovery.update({
    where: { id: recovery.id },
    data: { ...fields, checks: toJson(checks), confidence: confidenceOf(checks), ledger },
  });
  await recordChange(tx, ctx, "recovery", recovery.seatId);
}
