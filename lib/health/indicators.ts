import { grouped, percent, plural } from "@/lib/core/text";
import { redactText } from "@/lib/transcripts/redact";
import type { ContextUse, Indicator } from "./model";
import type { Tracker } from "./tracker";

const MIN_CALLS = 5;
const MAX_EVIDENCE = 5;
const NO_TOOLS = "This format records no tool calls";

function measured(
  triggered: boolean,
  value: number,
  threshold: number,
  summary: string,
  evidence: string[] = [],
): Indicator {
  return {
    state: triggered ? "triggered" : "ok",
    value,
    threshold,
    summary,
    evidence: evidence.map(redactText),
  };
}

function unknown(threshold: number, summary: string): Indicator {
  return { state: "unknown", value: null, threshold, summary, evidence: [] };
}

function latestFailures(tracker: Tracker, count: number): string[] {
  const failures = tracker.attempts.filter((failure) => failure !== null);
  return failures.reverse().slice(0, Math.min(count, MAX_EVIDENCE));
}

export function depth(tracker: Tracker, threshold: number): Indicator {
  const turns = tracker.turnsSinceCompaction;
  const since = tracker.compactions > 0 ? "the last compaction" : "the start";
  return measured(turns > threshold, turns, threshold, `${plural(turns, "turn")} since ${since}`);
}

export function tokens(tracker: Tracker, context: ContextUse, threshold: number): Indicator {
  if (context.tokens === null) {
    if (tracker.toolsUnrecorded) return unknown(threshold, "This format records no token counts");
    return unknown(
      threshold,
      tracker.compactions > 0 ? "No reply since the compaction" : "No token count yet",
    );
  }
  const used = plural(context.tokens, "token");
  if (context.limit === null) return unknown(threshold, `${used}, and no known limit`);
  const share = context.tokens / context.limit;
  const summary = `${used}, ${percent(share)} of the limit of ${grouped(context.limit)}`;
  return measured(share > threshold, share, threshold, summary);
}

export function repeatedErrors(tracker: Tracker, threshold: number): Indicator {
  if (tracker.toolsUnrecorded) return unknown(threshold, NO_TOOLS);
  if (!tracker.hasReplied) return unknown(threshold, "No reply yet");
  const run = tracker.failureRun;
  const summary = run === 0 ? "No run of failed attempts" : `${plural(run, "failed attempt")} in a row`;
  return measured(run >= threshold, run, threshold, summary, latestFailures(tracker, run));
}

/** The value counts stale files; the threshold is the age in turns at which one goes stale. */
export function staleFiles(tracker: Tracker, threshold: number): Indicator {
  if (tracker.toolsUnrecorded) return unknown(threshold, NO_TOOLS);
  if (!tracker.hasReplied) return unknown(threshold, "No reply yet");
  const stale = tracker.edited.toReversed().flatMap(({ path, turn, compactions }) => {
    if (compactions < tracker.compactions) return [`${path} (not read since the last compaction)`];
    const age = tracker.turns - turn;
    return age > threshold ? [`${path} (not read for ${plural(age, "turn")})`] : [];
  });
  const edited = tracker.edited.length;
  const summary =
    edited === 0
      ? "No files edited"
      : `${stale.length} of ${plural(edited, "edited file")} not re-read in ${plural(threshold, "turn")} or since a compaction`;
  return measured(stale.length > 0, stale.length, threshold, summary, stale);
}

export function toolFailureRate(tracker: Tracker, threshold: number): Indicator {
  if (tracker.toolsUnrecorded) return unknown(threshold, NO_TOOLS);
  const calls = tracker.attempts.length;
  if (calls < MIN_CALLS)
    return unknown(threshold, `${plural(calls, "call")} so far, and ${MIN_CALLS} are needed`);
  const failed = tracker.attempts.filter((failure) => failure !== null).length;
  const summary = `${plural(failed, "failure")} in the last ${calls} calls`;
  return measured(
    failed / calls > threshold,
    failed / calls,
    threshold,
    summary,
    latestFailures(tracker, failed),
  );
}
