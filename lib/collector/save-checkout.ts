import { isDeepStrictEqual } from "node:util";
import type { Runtime } from "@/lib/core/context";
import { toJson } from "@/lib/db/json";
import type { Tx } from "@/lib/db/types";
import { correctCheckout } from "@/lib/machines/clock/reports";
import type { CheckoutReport } from "@/lib/seats/checkout-report";

/** True when the report differs from the one before. */
export async function saveCheckout(
  tx: Tx,
  runtime: Runtime,
  key: { host: string; dir: string },
  reported: CheckoutReport,
): Promise<boolean> {
  const state = await correctCheckout(tx, runtime, key.host, reported);
  const update = { report: toJson(state), reportedAt: runtime.now() };
  const before = await tx.checkout.findUnique({ where: { host_dir: key } });
  await tx.checkout.upsert({ where: { host_dir: key }, create: { ...key, ...update }, update });
  return !isDeepStrictEqual(before?.report, state);
}
