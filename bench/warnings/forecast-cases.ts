import { assessAlone } from "@/lib/health/examine-file";
import { type Estimate, estimate } from "@/lib/health/forecast";
import { type Pace, workingTime } from "@/lib/health/pace";
import { createTracker, track } from "@/lib/health/tracker";
import type { RealSession } from "./sessions";

/** A forecast that was made after one reply, and what came of it. */
export interface Case {
  forecast: Estimate | null;
  naive: Estimate;
  actual: { turns: number; minutes: number };
}

interface Moment {
  tokens: number;
  limit: number | null;
  turns: number;
  minutes: number;
  pace: Pace;
}

/** The replies between two compactions. `end` is there if the harness compacted by itself. */
interface Stretch {
  moments: Moment[];
  end?: Case["actual"];
}

const SIZES = [40_000, 60_000, 80_000, 100_000, 125_000, 150_000, 200_000, 240_000];

function stretchesOf({ events, harness }: RealSession): Stretch[] {
  const tracker = createTracker();
  let stretch: Stretch = { moments: [] };
  const stretches = [stretch];
  let minutes = 0;
  let repliedAt: number | null = null;
  for (const event of events) {
    const before = tracker.lastContextTokens;
    track(tracker, event);
    if (event.kind === "usage" && event.contextTokens !== before) {
      minutes += workingTime(repliedAt, event.at) / 60_000;
      repliedAt = event.at;
      const { limit } = assessAlone(tracker, harness, null).context;
      stretch.moments.push({
        tokens: event.contextTokens,
        limit,
        turns: tracker.turns,
        minutes,
        pace: structuredClone(tracker.pace),
      });
    } else if (event.kind === "compaction") {
      if (event.trigger === "auto") stretch.end = { turns: tracker.turns, minutes };
      stretch = { moments: [] };
      stretches.push(stretch);
    }
  }
  return stretches;
}

/** The baseline is the rule of three on the gauge: half full after ten turns leaves ten more. */
function caseOf(first: Moment, now: Moment, size: number, end: Case["actual"]): Case {
  const room = Math.max(1, size - now.tokens);
  const left = room / now.tokens;
  return {
    forecast: estimate(now.pace, room),
    naive: { turns: left * (now.turns - first.turns + 1), minutes: left * (now.minutes - first.minutes) },
    actual: { turns: end.turns - now.turns, minutes: end.minutes - now.minutes },
  };
}

/** One list for each automatic compaction, forecast against the limit that was assumed at the time. */
export function compactionCases(session: RealSession): Case[][] {
  return stretchesOf(session).flatMap(({ moments, end }) => {
    const [first] = moments;
    return first && end
      ? [moments.flatMap((now) => (now.limit === null ? [] : caseOf(first, now, now.limit, end)))]
      : [];
  });
}

/** The same, as if the limit were each size that the context went on to reach. */
export function sizeCases(session: RealSession): Case[] {
  return stretchesOf(session).flatMap(({ moments }) =>
    SIZES.flatMap((size) => {
      const reached = moments.findIndex(({ tokens }) => tokens >= size);
      const [first, end] = [moments[0], moments[reached]];
      return first && end ? moments.slice(0, reached).map((now) => caseOf(first, now, size, end)) : [];
    }),
  );
}
