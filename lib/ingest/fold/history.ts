import { type Level, levelSchema } from "@/lib/health/model";
import type { TranscriptEvent } from "@/lib/transcripts/events";
import { keyOf } from "./calls";
import type { Folded, FoldState } from "./state";

const SPARKLINE_POINTS = 40;
const MAX_STORED_COUNT = 2 ** 31 - 1;

function storableCount(tokens: number | null): number | null {
  return tokens === null ? null : Math.min(Math.max(Math.round(tokens), 0), MAX_STORED_COUNT);
}

const rankOf = (level: Level): number => levelSchema.options.indexOf(level);

/** Where a record has no id, a fork's copy of it is known by the response that it follows. */
function twinIdOf({ calls }: FoldState, recordId: string | null, what: string): string | null {
  const anchor = recordId ?? calls.recent.at(-1)?.key;
  return anchor ? keyOf(anchor, what) : null;
}

/** Adds a point whenever the context's size changes, and when a failure changes the level. */
export function noteHistory(
  { state, tracker, samples, compactions, rises }: Folded,
  event: TranscriptEvent,
  time: number,
  levelNow: () => Level,
): void {
  const at = new Date(time);
  const before = state.sample?.tokens ?? null;
  const sample = (tokens: number | null, level: Level): void => {
    if (rankOf(level) > rankOf(state.sample?.level ?? "green")) {
      // A token count is no item, so it leads to the one before it.
      const item = Math.max(0, state.items - Number(event.kind === "usage"));
      rises.push({ at, level, item, twinId: twinIdOf(state, event.recordId, level) });
    }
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
    const { model, version } = tracker;
    const twinId = twinIdOf(state, recordId, "compaction");
    compactions.push({ at, trigger, tokensBefore, model, version, recordId, twinId, item: state.items });
    resize(null);
  } else if (event.kind === "usage" && storableCount(event.contextTokens) !== before) {
    resize(storableCount(event.contextTokens));
  } else if (event.kind === "tool-result" && event.outcome === "failed" && before !== null) {
    const level = levelNow();
    if (level !== state.sample?.level) sample(before, level);
  }
}
