import type { Context } from "@/lib/core/context";
import { readLivePromptly } from "@/lib/github/prompt-read";
import type { Snapshot } from "@/lib/hooks/snapshot-model";
import type { Target } from "./gather/subject";
import { queuedRecoveryId, runChecks, saveRun } from "./run";
import type { Occasion } from "./views";

const GITHUB_WAIT_MS = 300;

export interface Injection {
  occasion: Occasion;
  snapshot: Snapshot | null;
  /** In UTF-8 bytes, the snapshot included. */
  budget: number;
  /** The required files that go with it, whole. */
  supplied?: readonly string[];
}

/** Builds a hook's brief and marks nothing, as the hook may yet fail to pass it on. The caller has checked permission. */
export async function prepareInjection(
  ctx: Context,
  target: Target,
  injection: Injection,
): Promise<{ id: string; brief: string }> {
  const run = await runChecks(ctx, target, {
    ...injection,
    id: await queuedRecoveryId(ctx.store.read, target),
    readGithub: (runtime, query) => readLivePromptly(runtime, query, GITHUB_WAIT_MS),
  });
  const { id, brief } = await ctx.store.write((tx) => saveRun(tx, ctx, run));
  return { id, brief };
}
