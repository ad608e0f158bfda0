import { setTimeout as sleep } from "node:timers/promises";
import { settling } from "@/lib/actions/settle";
import { sendingAlerts } from "@/lib/alerts/send";
import { followLeftLanes } from "@/lib/catch-up/merges";
import { runOnChanges } from "@/lib/changes/alarm";
import { pruneChanges } from "@/lib/changes/prune";
import type { Context } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import { watchSubagents } from "@/lib/delegation/subagent";
import { keepEmbeddings } from "@/lib/embeddings/upkeep";
import { refreshLanes } from "@/lib/github/refresh";
import { watchLanes } from "@/lib/lanes/settle";
import { reportOwnMachine } from "@/lib/machines/heartbeat";
import { HEARTBEAT_EVERY_MS } from "@/lib/machines/silence";
import { settleCommitments } from "@/lib/mail/settle-commitments";
import { surveying } from "@/lib/needs/survey";
import { runPolicies } from "@/lib/policies/run";
import { sendNextPost } from "@/lib/posts/send";
import { surveyDraft } from "@/lib/posts/survey";
import { applyRetention } from "@/lib/privacy/retention";
import { loadRules } from "@/lib/privacy/rules/store";
import { indexBacklog } from "@/lib/search/index/backlog";
import { summariseFinished } from "@/lib/summaries/finished";
import { rewriteByModel } from "@/lib/summaries/rewrite";
import { pruneOrders } from "@/lib/wake/overdue";
import { serveOrders } from "@/lib/wake/serve";
import { webhookTaker } from "@/lib/wake/webhook";
import { refreshWork } from "@/lib/work/refresh";

const CHORES = [
  { name: "resolving commitments from GitHub", restMs: 15_000, run: settleCommitments },
  { name: "refreshing lanes from GitHub", restMs: 3_000, run: refreshLanes },
  { name: "refreshing open work from GitHub", restMs: 300, run: refreshWork },
  { name: "looking for merges on earlier lanes", restMs: 5 * 60_000, run: followLeftLanes },
  { name: "posting to GitHub", restMs: 1_050, run: sendNextPost },
  { name: "looking up a draft's issue", restMs: 2_000, run: surveyDraft },
  { name: "pruning old wakes", restMs: 60 * 60_000, run: pruneOrders },
  { name: "looking for collisions", restMs: 2_000, run: watchLanes },
  { name: "looking for sub-agents", restMs: 2_000, run: watchSubagents },
  { name: "running policies", restMs: 1_000, run: runPolicies },
  { name: "embedding memories", restMs: 2_000, run: keepEmbeddings },
  { name: "summing up finished sessions", restMs: 5_000, run: summariseFinished },
  { name: "having summaries written", restMs: 3_000, run: rewriteByModel },

  { name: "applying retention", restMs: 60_000, run: applyRetention },
  { name: "reporting this machine", restMs: HEARTBEAT_EVERY_MS, run: reportOwnMachine },
  { name: "taking up redaction rules", restMs: 5_000, run: loadRules },
  { name: "pruning the change log", restMs: 10 * 60_000, run: pruneChanges },
];

const INDEXING = { name: "indexing for search", restMs: 5_000, run: indexBacklog };

async function repeat(ctx: Context, chore: (typeof CHORES)[number], signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await chore.run(ctx).catch((error: unknown) => {
      if (!signal.aborted) log.warn({ err: error }, `${chore.name} failed`);
    });
    await sleep(chore.restMs, undefined, { ref: false });
  }
}

/** Returns the function that stops it, which waits for nothing: a chore may be waiting on GitHub. */
export function startUpkeep(ctx: Context): () => void {
  const stopped = new AbortController();
  for (const chore of CHORES) void repeat(ctx, chore, stopped.signal);
  void repeat({ ...ctx, signal: stopped.signal }, INDEXING, stopped.signal);
  void serveOrders(ctx, webhookTaker(ctx), stopped.signal);
  void runOnChanges(ctx.store, settling(ctx), stopped.signal);
  void runOnChanges(ctx.store, surveying(ctx, stopped.signal), stopped.signal);
  void runOnChanges(ctx.store, sendingAlerts(ctx), stopped.signal);
  return () => stopped.abort();
}
