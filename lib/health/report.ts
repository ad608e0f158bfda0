import { clip, oneLine, plural } from "@/lib/core/text";
import { describeProblems } from "@/lib/transcripts/problems";
import type { FileHealth } from "./examine-file";
import { describeForecast } from "./forecast-text";
import type { ContextUse, Filler, Filling, Indicator, Recommendation } from "./model";

const NEXT_STEPS: Record<Recommendation, string | null> = {
  continue: null,
  refresh: "Re-read the task and the files that were changed, and sum up the progress so far.",
  delegate: "Hand completed work, remaining tasks, key context and the file list to a fresh agent.",
  checkpoint: "Stop, save a checkpoint with the blockers, and go on in a fresh session.",
};

const LIMIT_SOURCES: Record<ContextUse["limitSource"], string> = {
  override: "as given",
  observed: "where this session has compacted before",
  default: "the harness's default",
  window: "the window",
  unknown: "unknown",
};

function describeLimit({ limit, limitSource, window, windowAssumed }: ContextUse): string[] {
  if (limit === null) return [];
  const ofWindow =
    window === null ? "unknown" : `${plural(window, "token")}${windowAssumed ? " (assumed)" : ""}`;
  return [`Limit: ${plural(limit, "token")} (${LIMIT_SOURCES[limitSource]}). Window: ${ofWindow}.`];
}

/** Evidence is shown where it explains a warning. It is the transcript's text, so it may not steer the terminal. */
function entry(
  label: string,
  indicator: Indicator,
  figure: string = indicator.summary,
  notes: string[] = [],
): string[] {
  const triggered = indicator.state === "triggered";
  const text = indicator.state === "unknown" ? `unknown. ${indicator.summary}` : figure;
  const details = [...notes, ...(triggered ? indicator.evidence : [])];
  return [
    `- ${label}: ${text}${triggered ? " **[triggered]**" : ""}`,
    ...details.map((line) => `  - ${oneLine(line)}`),
  ];
}

function describeFilling({ resultTokens, results, files }: Filling): string[] {
  if (results.length === 0) return [];
  const list = (title: string, fillers: Filler[]): string[] => [
    ...(fillers.length > 0 ? [`- ${title}:`] : []),
    ...fillers.map(
      ({ label, tokens, uses }) =>
        `  - ${plural(tokens, "token")}: ${clip(label, 100)}${uses > 1 ? ` (${uses} times)` : ""}`,
    ),
  ];
  return [
    "",
    `**Filling the context** (estimated): ${plural(resultTokens, "token")} of tool results`,
    ...list("Largest results", results),
    ...list("Largest files", files),
  ];
}

/** Markdown that also reads well in a terminal. */
export function formatReport(health: FileHealth): string {
  const { indicators, stats, recommendation } = health;
  const { depth, tokens, drift } = indicators;
  const figures = [
    plural(stats.humanTurns, "human turn"),
    stats.toolCalls === null
      ? "tool calls unknown"
      : `${plural(stats.toolCalls, "tool call")} (${stats.toolFailures} failed)`,
    plural(stats.compactions, "compaction"),
  ];
  const source = [health.harness, oneLine(health.model ?? "")].filter(Boolean).join(", ");
  const problems = describeProblems(health.problems);
  const nextStep = health.tooLittleEvidence
    ? stats.toolCalls === null
      ? "This format records too little to judge by."
      : "Check again once the agent has replied."
    : NEXT_STEPS[recommendation];
  return [
    "## Context Health Check",
    "",
    `**Level:** ${health.level.toUpperCase()} (${health.reason})`,
    "",
    "**Indicators:**",
    ...entry(
      "Conversation depth",
      depth,
      `${depth.value} / ${depth.threshold} turns${stats.compactions > 0 ? " since the last compaction" : ""}`,
    ),
    ...entry("Token usage", tokens, tokens.summary, describeLimit(health.context)),
    ...entry("Topic coherence", drift, `${drift.summary} (drift is below ${drift.threshold})`),
    ...entry("Repeated errors", indicators.repeatedErrors),
    ...entry("Error rate", indicators.toolFailureRate),
    ...entry("File staleness", indicators.staleFiles),
    "",
    `**Forecast:** ${describeForecast(health.forecast)}`,
    ...describeFilling(health.filling),
    "",
    `**Recommendation:** ${recommendation.toUpperCase()}`,
    ...(nextStep ? [nextStep] : []),
    "",
    "**Action taken:** none; this check only reads the transcript",
    "",
    `**Transcript:** ${source}: ${figures.join(", ")}`,
    ...(health.session
      ? [
          "",
          `**Session:** ${oneLine(health.session.id)}, one of ${health.session.of}. --session picks another.`,
        ]
      : []),
    ...(problems ? ["", `**Unusable lines:** ${problems}. The figures may be too low.`] : []),
  ].join("\n");
}
