import { percent } from "@/lib/core/text";
import { type Cosine, drift } from "./drift";
import { forecastOf } from "./forecast";
import { depth, repeatedErrors, staleFiles, tokens, toolFailureRate } from "./indicators";
import { contextUseOf, type LimitSources } from "./limit";
import type { Assessment, IndicatorName, Indicators, Level, Recommendation, Thresholds } from "./model";
import type { Tracker } from "./tracker";

export interface AssessOptions extends LimitSources {
  thresholds: Thresholds;
  /** The agent can be handed a recovery brief, so a compaction costs it little. */
  connected: boolean;
  /** The text of the lane's issue. Without it, the opening prompt is the task. */
  task: string | null;
  cosine?: Cosine | null;
}

const LEVELS: readonly Level[] = ["green", "yellow", "orange", "red"];
const MIN_KNOWN = 3;

const RECOMMENDATIONS: Record<Level, Recommendation> = {
  green: "continue",
  yellow: "refresh",
  orange: "delegate",
  red: "checkpoint",
};

/** In the order in which they are given as reasons. */
const COMPLAINTS: [IndicatorName, (value: number) => string][] = [
  ["tokens", (share) => `context at ${percent(share)} of its limit`],
  ["repeatedErrors", (run) => (run === 1 ? "the last attempt failed" : `${run} failed attempts in a row`)],
  ["toolFailureRate", (share) => `${percent(share)} of recent calls failed`],
  ["depth", (turns) => `${turns} turns deep`],
  ["drift", () => "drifting from the task"],
  ["staleFiles", (files) => (files === 1 ? "1 stale file" : `${files} stale files`)],
];

function countedLevelOf(triggered: number, known: number): Level {
  if (known < MIN_KNOWN) return "yellow";
  const share = triggered / known;
  if (share > 0.9) return "red";
  if (share >= 0.7) return "orange";
  return share >= 0.5 ? "yellow" : "green";
}

function floorOf(indicators: Indicators, critical: boolean): Level {
  const failing = indicators.repeatedErrors.state === "triggered";
  if (critical) return failing ? "red" : "orange";
  return failing || indicators.tokens.state === "triggered" ? "yellow" : "green";
}

function reasonOf(indicators: Indicators, critical: boolean): string | null {
  const complaints = COMPLAINTS.filter(
    ([name]) => indicators[name].state === "triggered" || (name === "tokens" && critical),
  ).map(([name, describe]) => describe(indicators[name].value ?? 0));
  return complaints.join(", ") || null;
}

export function assess(tracker: Tracker, options: AssessOptions): Assessment {
  const { thresholds } = options;
  const context = contextUseOf(tracker, options);
  const indicators: Indicators = {
    depth: depth(tracker, thresholds.depthTurns),
    tokens: tokens(tracker, context, thresholds.tokenShare),
    drift: drift(options.task, tracker, thresholds, options.cosine ?? null),
    repeatedErrors: repeatedErrors(tracker, thresholds.repeatedErrors),
    staleFiles: staleFiles(tracker, thresholds.staleAfterTurns),
    toolFailureRate: toolFailureRate(tracker, thresholds.toolFailureShare),
  };
  const known = Object.values(indicators).filter(({ state }) => state !== "unknown");
  const countedLevel = countedLevelOf(
    known.filter(({ state }) => state === "triggered").length,
    known.length,
  );
  const critical = (indicators.tokens.value ?? 0) > thresholds.criticalTokenShare;
  const floor = floorOf(indicators, critical);
  const level = LEVELS.indexOf(floor) > LEVELS.indexOf(countedLevel) ? floor : countedLevel;

  const tooLittleEvidence = known.length < MIN_KNOWN && floor === "green";
  const recoveryArmed = options.connected && level === "orange" && countedLevel !== "orange";
  let reason = reasonOf(indicators, critical) ?? "no indicator triggered";
  if (tooLittleEvidence) reason = "too little evidence";
  if (recoveryArmed) reason = "compacting soon, recovery armed";
  const recommendation = recoveryArmed ? "continue" : RECOMMENDATIONS[level];
  return {
    level,
    countedLevel,
    recommendation,
    reason,
    tooLittleEvidence,
    recoveryArmed,
    indicators,
    context,
    forecast: forecastOf(tracker.pace, context),
  };
}
