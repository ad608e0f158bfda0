import { percent } from "@/lib/core/text";
import { MIN_WORK, similarityByWords } from "@/lib/health/drift";
import { DEFAULT_THRESHOLDS } from "@/lib/health/thresholds";
import { createTracker, track } from "@/lib/health/tracker";
import { isUsableTask } from "@/lib/health/words";
import type { Result } from "../result";
import { mean, type RealSession } from "./sessions";

/** A session's work, scored after each tool result against its own task and against every other session's. */
interface Scores {
  own: number[];
  others: number[];
}

/** The threshold is this share of the lowest score of work that was on its task. */
const MARGIN = 0.8;
const MAX_FALSE_ALARMS = 0.05;
const THRESHOLDS = [0.05, DEFAULT_THRESHOLDS.driftSimilarity, 0.15, 0.3];

function momentsOf({ events }: RealSession): { task: string; moments: string[][] } {
  const tracker = createTracker();
  const moments: string[][] = [];
  for (const event of events) {
    track(tracker, event);
    if (event.kind === "tool-result" && tracker.work.length >= MIN_WORK) moments.push([...tracker.work]);
  }
  return { task: tracker.task ?? "", moments };
}

function scoresOf(sessions: readonly RealSession[]): Scores[] {
  // The publisher of a sanitised file has replaced its words with placeholders.
  const usable = sessions
    .filter(({ name }) => !name.includes("sanitised"))
    .map(momentsOf)
    .filter(({ task, moments }) => isUsableTask(task) && moments.length > 0);
  return usable.map(({ task, moments }) => {
    const against = (text: string): number[] => moments.map((work) => similarityByWords(text, work).value);
    return {
      own: against(task),
      others: usable.filter((other) => other.task !== task).flatMap((other) => against(other.task)),
    };
  });
}

/** Each session weighs the same, however long it is. */
function errorsAt(
  sessions: readonly Scores[],
  thresholdFor: (session: Scores) => number,
): { alarms: number; text: string } {
  const rate = (side: keyof Scores): number =>
    mean(
      sessions.map((session) => mean(session[side].map((value) => Number(value < thresholdFor(session))))),
    );
  return {
    alarms: rate("own"),
    text: `${percent(rate("own"))} false alarms, ${percent(1 - rate("others"))} misses`,
  };
}

export function measureDrift(real: RealSession[]): Result[] {
  const sessions = scoresOf(real);
  const fitWithout = (left?: Scores): number =>
    MARGIN * Math.min(...sessions.filter((session) => session !== left).flatMap(({ own }) => own));
  const heldOut = errorsAt(sessions, fitWithout);
  const fixed = THRESHOLDS.map((threshold) => `at ${threshold}: ${errorsAt(sessions, () => threshold).text}`);
  return [
    {
      name: `drift by words: ${sessions.flatMap(({ own }) => own).length} moments of ${sessions.length} of ${real.length} sessions`,
      measured: [
        ...fixed,
        `all sessions give a threshold of ${fitWithout().toFixed(2)}`,
        `each left out in turn: ${heldOut.text}`,
      ].join("\n        "),
      target: `at most ${percent(MAX_FALSE_ALARMS)} false alarms`,
      met: heldOut.alarms <= MAX_FALSE_ALARMS,
    },
  ];
}
