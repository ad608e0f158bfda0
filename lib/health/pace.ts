const RECENT_REPLIES = 60;
const RECENT_TURNS = 8;
/** A longer silence is a break, and counts as this long. */
const MAX_PAUSE_MS = 5 * 60_000;
/** A context that falls to less than this share has been cleared, which says nothing of how fast it grows. */
const CLEARED = 0.75;

/** How fast a context has been growing. It outlasts a compaction, since the work goes on as before. */
export type Pace = {
  /** For each of the latest replies, the tokens that it added and the time since the one before. */
  grown: number[];
  ms: number[];
  /** The tokens that each of the latest turns added, the open one included. */
  turns: number[];
  repliedAt: number | null;
};

export function noPace(): Pace {
  return { grown: [], ms: [], turns: [], repliedAt: null };
}

export function workingTime(from: number | null, to: number | null): number {
  return from === null || to === null ? 0 : Math.min(Math.max(to - from, 0), MAX_PAUSE_MS);
}

export function paceTurn({ turns }: Pace): void {
  if (turns.push(0) > RECENT_TURNS) turns.shift();
}

export function paceReply(pace: Pace, before: number | null, tokens: number, at: number | null): void {
  if (tokens === before) return;
  const ms = workingTime(pace.repliedAt, at);
  pace.repliedAt = at;
  if (before === null || tokens < before * CLEARED) return;
  pace.turns.push((pace.turns.pop() ?? 0) + tokens - before);
  pace.ms.push(ms);
  if (pace.grown.push(tokens - before) <= RECENT_REPLIES) return;
  pace.grown.shift();
  pace.ms.shift();
}
