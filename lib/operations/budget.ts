import type { Runtime } from "@/lib/core/context";
import { currentCredential } from "@/lib/github/credential";
import { faultOf, readStanding, requestsLeft } from "@/lib/github/standing";
import type { BudgetView } from "./views";

/** What GitHub last said. It is never asked for this. */
export async function readBudget(ctx: Runtime): Promise<BudgetView> {
  const credential = await currentCredential(ctx);
  const standing = await readStanding(ctx.store.read, credential);
  const remaining = requestsLeft(standing, ctx.now());
  return {
    hasToken: credential.token !== null,
    remaining,
    resetAt: remaining !== null && standing.quota ? new Date(standing.quota.resetAt).toISOString() : null,
    fault: faultOf(standing, credential, ctx.now())?.message ?? null,
  };
}
