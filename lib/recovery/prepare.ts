import type { Context } from "@/lib/core/context";
import type { Recovery } from "@/lib/db/types";
import { DEFAULT_BUDGET } from "./brief/compose";
import type { Target } from "./gather/subject";
import { runChecks, saveRun } from "./run";

/** Runs the checks now for a person to see. Nothing reaches the agent, so nothing is marked. The caller has checked permission. */
export async function prepareRecovery(ctx: Context, target: Target): Promise<Recovery> {
  const run = await runChecks(ctx, target, { budget: DEFAULT_BUDGET });
  return ctx.store.write((tx) => saveRun(tx, ctx, run));
}
