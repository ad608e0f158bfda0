import { assessAlone } from "@/lib/health/examine-file";
import { type Assessment, levelSchema } from "@/lib/health/model";
import { createTracker, track } from "@/lib/health/tracker";
import type { Result } from "../result";
import { mean, type RealSession } from "./sessions";

const MAX_WARNING_SHARE = 0.1;

/** The assessment after each reply, and the last one before each automatic compaction. */
function assessed({ events, harness }: RealSession): {
  replies: Assessment[];
  beforeCompacting: Assessment[];
} {
  const tracker = createTracker();
  const replies: Assessment[] = [];
  const beforeCompacting: Assessment[] = [];
  for (const event of events) {
    const before = tracker.lastContextTokens;
    track(tracker, event);
    if (event.kind === "usage" && event.contextTokens !== before)
      replies.push(assessAlone(tracker, harness, null));
    if (event.kind === "compaction" && event.trigger === "auto") beforeCompacting.push(...replies.slice(-1));
  }
  return { replies, beforeCompacting };
}

const warns = ({ level }: Assessment): boolean => level === "orange" || level === "red";
/** Orange from tokens alone alerts nobody once the seat is connected. */
const warnsIfConnected = (one: Assessment): boolean => one.level === "red" || one.countedLevel === "orange";

export function measureLevels(real: RealSession[]): Result[] {
  const all = real.filter(({ role }) => role === "main").map(assessed);
  const sessions = all.map(({ replies }) => replies).filter((replies) => replies.length > 0);
  const shareOf = (replies: Assessment[], matches: (one: Assessment) => boolean): number =>
    mean(replies.map((one) => Number(matches(one))));
  const describe = (label: string, matches: (one: Assessment) => boolean): string => {
    const onsets = sessions.flatMap((replies) =>
      replies.filter(
        (one, index) => matches(one) && !replies.slice(Math.max(0, index - 1), index).some(matches),
      ),
    );
    const reached = sessions.filter((replies) => replies.some(matches)).length;
    return `${label}: ${(100 * shareOf(sessions.flat(), matches)).toFixed(1)}% of replies, begun ${onsets.length} times in ${reached} sessions`;
  };
  const lines = [
    ...levelSchema.options.map((level) => describe(level, (one) => one.level === level)),
    `before the automatic compactions: ${all.flatMap(({ beforeCompacting }) => beforeCompacting.map(({ level }) => level)).join(", ")}`,
    describe("a warning on a connected seat", warnsIfConnected),
  ];
  return [
    {
      name: `levels: ${sessions.flat().length} replies of ${sessions.length} main sessions`,
      measured: lines.join("\n        "),
      target: `orange or red after at most ${MAX_WARNING_SHARE * 100}% of replies`,
      met: shareOf(sessions.flat(), warns) <= MAX_WARNING_SHARE,
    },
  ];
}
