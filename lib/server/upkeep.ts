import { settling } from "@/lib/actions/settle";
import { sendingAlerts } from "@/lib/alerts/send";
import { pruneAudit } from "@/lib/audit/retention";
import { followLeftLanes } from "@/lib/catch-up/merges";
import { runOnChanges, type Watch } from "@/lib/changes/alarm";
import { pruneChanges } from "@/lib/changes/prune";
import type { Context } from "@/lib/core/context";
import { watchSubagents } from "@/lib/delegation/subagent";
import { keepEmbeddings, warmSketches } from "@/lib/embeddings/upkeep";
import { refreshLanes } from "@/lib/github/refresh";
import { watchLanes } from "@/lib/lanes/settle";
import { reportOwnMachine } from "@/lib/machines/heartbeat";
import { HEARTBEAT_EVERY_MS } from "@/lib/machines/silence";
import { settleCommitments } from "@/lib/mail/settle-commitments";
import { surveying } from "@/lib/needs/survey";
import { runPolicies } from "@/lib/policies/run";
import { untilNextPost, untilNextSurvey } from "@/lib/posts/due";
import { sendNextPost } from "@/lib/posts/send";
import { surveyDraft } from "@/lib/posts/survey";
import { applyRetention } from "@/lib/privacy/retention";
import { loadRules } from "@/lib/privacy/rules/store";
import { type Chore, watchOf } from "@/lib/replicas/chore";
import { indexBacklog } from "@/lib/search/index/backlog";
import { summariseFinished, untilNextFinished } from "@/lib/summaries/finished";
import { rewriteByModel } from "@/lib/summaries/rewrite";
import { pruneOrders } from "@/lib/wake/overdue";
import { serveOrders } from "@/lib/wake/serve";
import { webhookTaker } from "@/lib/wake/webhook";
import { sealOldAddresses } from "@/lib/wake/webhook-address";
import { refreshWork } from "@/lib/work/refresh";

const MINUTE_MS = 60_000;

/** Done by the one replica that leads. */
const CHORES: Chore[] = [
  { what: "resolve commitments from GitHub", gapMs: 15_000, run: settleCommitments },
  { what: "refresh lanes from GitHub", gapMs: 3000, after: ["seat", "github"], run: refreshLanes },
  {
    what: "refresh open work from GitHub",
    gapMs: 300,
    after: ["hints", "seat", "github", "work", "mail", "settings"],
    run: refreshWork,
  },
  { what: "look for merges on earlier lanes", gapMs: 5 * MINUTE_MS, run: followLeftLanes },
  {
    what: "post to GitHub",
    gapMs: 1050,
    after: ["post"],
    run: (ctx) => sendNextPost(ctx).then(() => untilNextPost(ctx)),
  },
  {
    what: "look up a draft's issue",
    gapMs: 2000,
    after: ["post", "github"],
    run: (ctx) => surveyDraft(ctx).then(() => untilNextSurvey(ctx)),
  },
  { what: "look for collisions", gapMs: 2000, after: ["seat", "github", "work"], run: watchLanes },
  { what: "look for sub-agents", gapMs: 2000, after: ["action"], run: watchSubagents },
  { what: "run policies", gapMs: 1000, after: ["seat", "settings"], run: runPolicies },
  { what: "embed memories", gapMs: 2000, after: ["memory", "models", "seat"], run: keepEmbeddings },
  {
    what: "sum up finished sessions",
    gapMs: 5000,
    after: ["seat"],
    run: (ctx) => summariseFinished(ctx).then(() => untilNextFinished(ctx)),
  },
  { what: "have summaries written", gapMs: 3000, after: ["memory", "models"], run: rewriteByModel },
  {
    what: "index for search",
    gapMs: 5000,
    after: ["memory", "mail", "transcript"],
    run: (ctx, signal) => indexBacklog({ ...ctx, signal }),
  },
  { what: "apply retention", gapMs: MINUTE_MS, run: applyRetention },
  { what: "prune the audit log", gapMs: 60 * MINUTE_MS, run: pruneAudit },
  { what: "seal old webhooks' addresses", gapMs: 60 * MINUTE_MS, run: sealOldAddresses },
  { what: "prune old wakes", gapMs: 60 * MINUTE_MS, run: pruneOrders },
  { what: "prune the change log", gapMs: 10 * MINUTE_MS, run: pruneChanges },
];

/** Done by every replica, for its own machine, home or memory. */
const OWN_CHORES: Chore[] = [
  { what: "take up redaction rules", gapMs: 0, after: ["settings"], run: loadRules },
  { what: "load the embeddings' sketches", gapMs: 5000, after: ["models"], run: warmSketches },
  { what: "report this machine", gapMs: HEARTBEAT_EVERY_MS, run: reportOwnMachine },
];

/** Stopping waits for nothing, since a chore may be waiting on GitHub. */
export function startOwnChores(ctx: Context, stopped: AbortSignal): void {
  for (const chore of OWN_CHORES) void runOnChanges(ctx.store, watchOf(chore, ctx, stopped), stopped);
}

/** Returns what starts the leader's chores for a term. Each first waits for its own last run of the term before. */
export function leadersChores(ctx: Context): (term: AbortSignal) => void {
  const follow = (watch: Watch, term: AbortSignal): Promise<void> => runOnChanges(ctx.store, watch, term);
  const duties: ((term: AbortSignal) => Promise<void>)[] = [
    ...CHORES.map((chore) => (term: AbortSignal) => follow(watchOf(chore, ctx, term), term)),
    (term) => serveOrders(ctx, webhookTaker(ctx), term),
    (term) => follow(settling(ctx), term),
    (term) => follow(surveying(ctx, term), term),
    (term) => follow(sendingAlerts(ctx), term),
  ];
  let running: Promise<void>[] = [];
  return (term) => {
    running = duties.map((duty, index) => Promise.resolve(running[index]).then(() => duty(term)));
  };
}
