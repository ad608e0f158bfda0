import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type AssessOptions, assess } from "@/lib/health/assess";
import { DEFAULT_THRESHOLDS } from "@/lib/health/thresholds";
import type { EventBody, ToolOutcome } from "@/lib/transcripts/events";
import { trackerOf } from "@/tests/support/formats";

type Steps = (EventBody | Steps)[];
const TASK = "Retry failed invoice exports with exponential backoff";
const tiers = [
  { limit: 100_000, window: 200_000 },
  { limit: 365_000, window: 1_000_000 },
];

const flatten = (steps: Steps): EventBody[] =>
  steps.flatMap((step) => (Array.isArray(step) ? flatten(step) : step));
const follow = (steps: Steps) =>
  trackerOf(flatten(steps).map((body) => ({ ...body, at: null, recordId: null, sidechain: false })));
const health = (steps: Steps, options: Partial<AssessOptions> = {}) =>
  assess(follow(steps), {
    tiers,
    thresholds: DEFAULT_THRESHOLDS,
    limitOverride: null,
    observedLimit: null,
    connected: false,
    task: null,
    ...options,
  });

const times = (count: number, step: EventBody | Steps): Steps => Array(count).fill(step);
const prompt = (text = "go on"): EventBody => ({ kind: "prompt", origin: "human", text, images: 0 });
const usage = (contextTokens: number): EventBody => ({
  kind: "usage",
  replyId: null,
  contextTokens,
  spent: { input: contextTokens, cacheRead: 0, cacheWrite: 0, output: 1 },
});
const compaction: EventBody = { kind: "compaction", trigger: "manual", tokensBefore: null };
const call = (
  outcome: ToolOutcome,
  { subject = "make", reads = [] as string[], writes = [] as string[] } = {},
): Steps => [
  { kind: "tool-call", callId: "c", name: "Bash", subject, input: null, reads, writes },
  { kind: "tool-result", callId: "c", outcome, output: "no rule" },
];
const edit = (path: string) => call("ok", { writes: [path] });
const offTopic = times(10, call("ok", { subject: "vim navbar/colours.css" }));

describe("indicators", () => {
  it.each<[string, keyof ReturnType<typeof health>["indicators"], string, Steps]>([
    ["30 turns", "depth", "ok", times(30, prompt())],
    ["31 turns", "depth", "triggered", times(31, prompt())],
    ["31 turns and a compaction", "depth", "ok", [times(31, prompt()), compaction]],
    ["80%", "tokens", "ok", [usage(80_000)]],
    ["just above 80%", "tokens", "triggered", [usage(80_001)]],
    ["a compaction", "tokens", "unknown", [usage(95_000), compaction]],
    [
      "work on the task",
      "drift",
      "ok",
      [prompt(TASK), times(10, call("ok", { subject: "cat lib/exportInvoice.ts" }))],
    ],
    ["other work", "drift", "triggered", [prompt("hello"), prompt(TASK), offTopic]],
    ["a vague prompt", "drift", "unknown", [prompt("commit this"), offTopic]],
    ["little work", "drift", "unknown", [prompt(TASK), call("ok")]],
    [
      "three failures around a refusal",
      "repeatedErrors",
      "triggered",
      [times(2, call("failed")), call("refused"), call("failed")],
    ],
    ["a failure and its siblings", "repeatedErrors", "ok", [call("failed"), times(3, call("cancelled"))]],
    ["failures and a success", "repeatedErrors", "ok", [times(3, call("failed")), call("ok")]],
    ["an edit 20 turns ago", "staleFiles", "ok", [edit("a"), times(20, prompt())]],
    ["an edit 21 turns ago", "staleFiles", "triggered", [edit("a"), times(21, prompt())]],
    [
      "an edit before a compaction",
      "staleFiles",
      "triggered",
      [edit("a"), compaction, call("failed", { reads: ["a"] })],
    ],
    ["a read after it", "staleFiles", "ok", [edit("a"), compaction, call("ok", { reads: ["a"] })]],
    ["ten later edits", "staleFiles", "ok", [edit("a"), compaction, [..."0123456789"].map(edit)]],
    ["four calls", "toolFailureRate", "unknown", times(4, call("failed"))],
    ["6 of the last 20", "toolFailureRate", "ok", [times(9, call("failed")), times(14, call("ok"))]],
    ["7 of the last 20", "toolFailureRate", "triggered", [times(9, call("failed")), times(13, call("ok"))]],
  ])("after %s, %s is %s", (_, name, state, steps) => {
    expect(health(steps).indicators[name].state).toBe(state);
  });

  it("prefers the lane's issue to the opening prompt", () => {
    const { drift } = health([prompt(TASK), offTopic], {
      task: "Give the navbar accessible colours in dark mode",
    }).indicators;
    expect(drift).toMatchObject({ state: "ok", summary: expect.stringMatching(/issue, by words/) });
  });

  it("puts transcript text in the evidence alone, redacted", () => {
    const { reason, indicators } = health(
      times(3, call("failed", { subject: "DB_PASSWORD=swordfish deploy" })),
    );
    expect(indicators.repeatedErrors.evidence[0]).toMatch(/DB_PASSWORD=\[REDACTED\] deploy.*no rule/);
    expect(reason + indicators.repeatedErrors.summary).not.toContain("deploy");
  });
});

describe("levels", () => {
  const failing = times(7, call("failed"));
  const worn = [prompt(TASK), edit("a"), times(31, prompt()), offTopic];

  it.each<[string, string, string, Steps]>([
    ["green", "green", "continue", [prompt(), usage(10_000)]],
    ["yellow", "green", "refresh", [usage(90_000)]],
    ["yellow", "green", "refresh", [usage(10_000), times(3, call("failed"))]],
    ["orange", "green", "delegate", [usage(90_001)]],
    ["red", "yellow", "checkpoint", [usage(90_001), failing]],
    ["yellow", "yellow", "refresh", [worn, usage(10_000)]],
    ["orange", "orange", "delegate", [worn, usage(10_000), failing]],
    ["red", "red", "checkpoint", [worn, usage(85_000), failing]],
  ])("is %s when the count says %s", (level, countedLevel, recommendation, steps) => {
    expect(health(steps)).toMatchObject({ level, countedLevel, recommendation, tooLittleEvidence: false });
  });

  it("is yellow with too little evidence", () => {
    expect(health([prompt()])).toMatchObject({
      level: "yellow",
      tooLittleEvidence: true,
      reason: "too little evidence",
    });
  });

  it("arms recovery for a connected seat that is orange from tokens alone", () => {
    const connected = { connected: true };
    expect(health([usage(95_000)], connected)).toMatchObject({
      level: "orange",
      recoveryArmed: true,
      recommendation: "continue",
    });
    expect(health([usage(95_000), failing], connected).recoveryArmed).toBe(false);
    expect(health([worn, usage(95_000), failing, call("ok")], connected)).toMatchObject({
      level: "orange",
      recoveryArmed: false,
    });
  });

  it("never improves as the context fills towards its limit", () => {
    const rank = (steps: Steps) => ["green", "yellow", "orange", "red"].indexOf(health(steps).level);
    const history = fc.array(fc.constantFrom<Steps>(worn, failing, [compaction], call("ok"), edit("b")), {
      maxLength: 5,
    });
    const size = fc.integer({ min: 1, max: 110_000 });
    const property = fc.property(
      history,
      size,
      size,
      (steps, a, b) => rank([steps, usage(Math.min(a, b))]) <= rank([steps, usage(Math.max(a, b))]),
    );
    fc.assert(property, { seed: 7 });
  });
});

describe("the limit", () => {
  it.each<[string, number, Steps, Partial<AssessOptions>]>([
    ["override", 50_000, [usage(90_000)], { limitOverride: 50_000, observedLimit: 40_000 }],
    ["observed", 80_000, [usage(70_000)], { observedLimit: 80_000 }],
    ["default", 100_000, [usage(70_000)], { observedLimit: 120_000 }],
    ["default", 100_000, [usage(70_000)], { observedLimit: 40_000 }],
    ["default", 100_000, [usage(105_000)], {}],
    ["default", 365_000, [usage(150_000), compaction, usage(9000)], {}],
    ["default", 100_000, [usage(150_000), { kind: "environment", model: "other" }, usage(9000)], {}],
    ["window", 64_000, [{ kind: "environment", window: 64_000 }, usage(9000)], { tiers: [] }],
  ])("is the %s, %i", (limitSource, limit, steps, options) => {
    expect(health(steps, options).context).toMatchObject({
      limit,
      limitSource,
      windowAssumed: limitSource !== "window",
    });
  });

  it("leaves the tokens unknown when there is none", () => {
    expect(health([usage(9000)], { tiers: [] }).indicators.tokens.state).toBe("unknown");
  });
});

it("keeps the tracker small, however long and large the session", () => {
  const huge = "word ".repeat(2000);
  const steps = Array.from({ length: 300 }, (_, index) => [
    prompt(huge),
    call("failed", { subject: huge }),
    edit(index + huge),
  ]);
  expect(JSON.stringify(follow(steps)).length).toBeLessThan(40_000);
});
