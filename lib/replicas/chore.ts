import type { Watch } from "@/lib/changes/alarm";
import type { Topic } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";

/** Even with no change and no deadline, for what was written without a word in the log. */
const LONGEST_REST_MS = 60_000;

export interface Chore {
  /** Follows "cannot" in the log. */
  what: string;
  /** The least time between two runs. Without `after`, that is how often it runs. */
  gapMs: number;
  /** The changes that bring on a run. */
  after?: readonly Topic[];
  /** With `after`, a number says how long it is until the clock alone calls for a run. */
  run(ctx: Context, stopped: AbortSignal): Promise<unknown>;
}

export function watchOf({ what, gapMs, after, run }: Chore, ctx: Context, stopped: AbortSignal): Watch {
  return {
    what,
    gapMs,
    concerns: ({ topic }) => after?.includes(topic) ?? false,
    async run() {
      const dueInMs = await run(ctx, stopped);
      if (!after) return gapMs;
      return Math.min(LONGEST_REST_MS, typeof dueInMs === "number" ? dueInMs : Infinity);
    },
  };
}
