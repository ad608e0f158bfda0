import { DEVELOPMENT_NOISE } from "./development-noise";
import type { Phrasings } from "./model";

export const DEVELOPMENT: Phrasings = {
  ...DEVELOPMENT_NOISE,
  lanes: [
    {
      repo: "acme/grid",
      sibling: "acme/grid-docs",
      topic: "upload retries",
      file: "src/upload/retry.ts",
      symbol: "RetryQueue",
    },
    {
      repo: "acme/billing",
      sibling: "acme/sdk",
      topic: "invoice export",
      file: "billing/export/writer.py",
      symbol: "write_invoice_batch",
    },
    {
      repo: "acme/gateway",
      sibling: "acme/charts",
      topic: "rate limiting",
      file: "internal/limit/bucket.go",
      symbol: "TokenBucket",
    },
  ],
  tasks: [
    "Pick up #{issue}, {topic}. The draft is #{pr}. Most of it lives in {file}.",
    "can you finish {topic}? issue is #{issue}, there's a PR already (#{pr})",
  ],
  lastTurns: [
    "keep going | `{symbol}` now handles the empty case. Next I need to «add a regression test for the double flush» and push to #{pr}.",
    "status? | Two of three call sites in {file} are converted. Remaining: «convert the call in the shutdown handler», then update #{pr}.",
    "ok | The type errors in `{symbol}` are gone.\n\n**Still to do**\n- «Wire the abort signal through to the worker»\n- Refresh the description of #{pr}",
  ],
  redirects: [
    "Change of plan | Please «stop work on {topic}» and «take the login outage first». It is hitting paying customers.",
    "re: #{issue} | Talked to product this morning. «We're not shipping {topic} this cycle», so «move over to the audit log migration» when you see this.",
    "priorities | «Park #{pr} for now». «The memory leak in the scheduler matters more» and nobody else has context on it.",
    "quick one | Hey, sorry to do this mid-flight. I know you're deep in `{symbol}` and it's looking good. But «I need you on the release blocker instead»; «leave the branch as it is».",
    "[redirect] #{pr} | «Do not push anything further to #{pr}». «Split the schema part into its own PR» first.",
    "heads up | «{mate} is going to take {topic} from here». Could you «switch to the flaky e2e suite»?",
    "Scope | After the design review we only want the read path. «Drop the write-through half of #{issue}» and «keep the public signature unchanged».",
    "Before you continue | Security wants a look at {file}. «Hold off on any edits there until they sign off», and «do the dependency bumps meanwhile».",
  ],
  decisions: [
    "Decided: «cap the back-off at 45 seconds», because the proxy drops idle sockets at 60.",
    "We agreed with {mate} to «keep the old column until the next major».",
    "Tried a worker pool and «abandoned it because ordering broke under load». Don't try it again.",
    "The operator ruled that «no new runtime dependency may be added» for this.",
    "Going with «cursor pagination rather than offsets»; offsets skipped rows on concurrent inserts.",
    "Do NOT «regenerate the golden files by hand»; they come from the nightly job.",
    "«Timestamps stay in UTC end to end», settled after a long thread.",
    "For the record, «the feature flag defaults to off in self-hosted builds». That was {mate}'s call and I went along.",
  ],
  promises: [
    "Re: numbers | Sure. I'll «send you the before and after latency figures» once the run finishes.",
    "Re: review | Thanks for the ping. I will «review your cache eviction patch» right after this lane.",
    "Re: changelog | Leave that with me, «the changelog entry for the breaking rename is mine».",
    "Re: staging | Good catch. Will «restore the staging seed data» before end of day.",
    "Follow-up | Agreed that it's out of scope here. I'm going to «file a ticket for the timezone bug» and link it.",
    "Re: runbook | I can take that. Expect «a draft of the rollback runbook» from me tomorrow.",
    "Re: can you look? | On it. «Bisecting the startup regression» is next on my list, you'll hear from me.",
    "Re: fixtures | Looked through them and most are fine. I owe you «a minimal repro for the encoding failure».",
  ],
  claims: {
    merged: [
      "«#{n} is still waiting for review».",
      "Need to «nudge {mate} about PR #{n}», it has been open for two days.",
      "«Rebase {url} and get it in» before the freeze.",
    ],
    closed: [
      "«#{n} is open and ready for another look».",
      "The plan is to «build on top of #{n}».",
      "TODO: «finish the tests on PR #{n}».",
    ],
    red: [
      "«CI is green on #{n}».",
      "«#{n} passes everything», just needs a stamp.",
      "«All checks OK for {url}».",
    ],
    green: [
      "«#{n} is red on the integration job»; needs digging into.",
      "Still have to «fix the failing build on #{n}».",
      "«CI keeps breaking on PR #{n}».",
    ],
    changes: [
      "«#{n} is approved», only the button is left.",
      "«No review on #{n} so far».",
      "«#{n} should be good to go» as it stands.",
    ],
    reassigned: [
      "«#{n} is mine», I start on it after this.",
      "«I own issue #{n}» too.",
      "Queued for me: «{url}, not started».",
    ],
    blocker: [
      "«Blocked by #{n}», nothing to do there until someone gets to it.",
      "The last part «can't land while #{n} is open».",
      "«Waiting on #{n}» for the shard timeout.",
    ],
  },
  reviews: [
    "This «swallows the error when the socket closes early». Please surface it.",
    "Mostly fine, and thanks for the thorough description. One blocker: «the migration needs a down step».",
    "«Please add a test for the zero-length batch» before this goes in.",
  ],
  corrections: [
    "«The upstream API allows 100 requests a second», so batching is optional. | Correction | That figure is wrong: «the upstream API allows only 10 requests a second» on our plan.",
    "«`{symbol}` is only called from the main thread». | about {symbol} | Actually «the importer calls it from two workers», so it needs a lock.",
    "«The staging database is safe to wipe». | staging | Careful, «QA keeps their release fixtures in the staging database» since Monday.",
    "«The slowdown comes from JSON parsing» in {file}. | Re: slowdown | I profiled it and parsing is 3% of the time. «The real cost is the N+1 query in the loader».",
    "«Nobody uses the v1 endpoint any more». | v1 traffic | Pulled the access logs for you. «Two enterprise customers still hit the v1 endpoint daily».",
  ],
  memories: [
    "Should {symbol} retry on 4xx? | Decided no: «{symbol} must treat client errors as final».",
    "Design chat about {file} | We settled on «keeping all I/O out of that module», so that it can run in the browser.",
    "Planning #{issue} | Conclusion: «ship it behind a per-tenant switch», not globally.",
    "Why is {symbol} not cached? | We tried it in March and reverted. «Caching there served stale permissions».",
    "{topic}: storage | Went with «one row per attempt in the existing jobs table» over a new table.",
  ],
  options: [
    "I see three ways to harden this:\n1. «Add jitter to the delay»\n2. «Persist the queue across restarts»\n3. «Emit a metric for each give-up»\nWhich do you want? | do all three",
    "I went through the profile and the call graph, and the time is spread over several places rather than one hot spot. The parser allocates for every token, the lookups go through two layers of indirection, and the writer flushes far more often than it has to. None of these is large alone, but together they account for most of the gap to the old implementation, and they are independent, so they can land separately.\n\nOptions:\n- A: «reuse one buffer in the tokenizer»\n- B: «flatten the two lookup maps»\n- C: «flush once per batch» | yes, all of them",
    "We could «rename the flag», «deprecate the old name with a warning», or «document both spellings». | Do all three, in that order.",
  ],
  directions: [
    "- «No further work on {topic}» until the storage rewrite has landed.",
    "- `{symbol}` is deprecated: «new code goes through the shared job runner».",
    "- «Everything under {file} moves to the plugin package» in the next release.",
  ],
  siblings: [
    "Document the new limits | Opened {url} for the docs side.",
    "Regenerate the typed client | The companion change is up as {sibling}#{n}.",
  ],
  foreign: {
    redirects: [
      "方針変更 | «#{pr} の作業は中止してください»。«先に決済の障害対応をお願いします»。",
      "Planänderung | Bitte «#{issue} vorerst zurückstellen» und «zuerst die Größenprüfung übernehmen».",
    ],
    decisions: [
      "決定: «再試行は最大五回までとする»。",
      "Entschieden: «Umlaute bleiben in Schlüsseln unverändert».",
    ],
    noise: [
      "進捗 | {xfile} の整理が終わりました。テストは {k} 件すべて通っています。特に対応は不要です。🎉",
      "Übersicht | Die Änderungen an {xsymbol} sind geprüft; größere Auffälligkeiten gab es nicht. Grüße!",
      "共有 | 昨夜のビルドは {k} 分かかりました。{xsymbol} のログが少し多いようですが、動作には影響ありません。",
    ],
  },
  handovers: [
    {
      subject: "Sunset handover",
      log: "**Mental-Model State at Session-End**",
      decisions: "**Decisions**",
      status: "**Handovers Posted**",
    },
    {
      subject: "Handover: {topic}",
      log: "## What happened",
      decisions: "## Worth remembering",
      status: "## Open work",
    },
  ],
};
