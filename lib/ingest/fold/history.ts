import type { Level } from "@/lib/health/model";
import type { TranscriptEvent } from "@/lib/transcripts/events";
import type { Folded } from "./state";

const SPARKLINE_POINTS = 40;
const MAX_STORED_COUNT = 2 ** 31 - 1;

function storableCount(tokens: number | null): number | null {
  return tokens === null ? null : Math.min(Math.max(Math.round(tokens), 0), MAX_STORED_COUNT);
}

/** Adds a point whenever the context's size changes, and when a failure changes the level. */
export function noteHistory(
  { state, tracker, samples, compactions }: Folded,
  event: TranscriptEvent,
  time: number,
  levelNow: () => Level,
): void {
  const at = new Date(time);
  const before = state.sample?.tokens ?? null;
  const sample = (tokens: number | null, level: Level): void => {
    state.sample = { tokens, level };
    samples.push({ at, tokens, level });
  };
  const resize = (tokens: number | null): void => {
    if (state.sparkline.push(tokens) > SPARKLINE_POINTS) state.sparkline.shift();
    sample(tokens, levelNow());
  };

  if (event.kind === "compaction") {
    const { trigger, recordId } = event;
    const tokensBefore = storableCount(event.tokensBefore ?? before);
    compactions.push({ at, trigger, tokensBefore, model: tracker.model, version: tracker.version, recordId });
    resize(null);
  } else if (event.kind === "usage" && storableCount(event.contextTokens) !== before) {
    resize(storableCount(event.contextTokens));
  } else if (event.kind === "tool-result" && event.outcome === "failed" && before !== null) {
    const level = levelNow();
    if (level !== state.sample?.level) sample(before, level);
  }
}
