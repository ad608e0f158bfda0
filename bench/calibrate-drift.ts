// Usage: tsx bench/calibrate-drift.ts FILE...
// Scores each session's work against its own task (on task) and against the others' tasks (drifted).

import { basename } from "node:path";
import { MIN_WORK, similarityByWords } from "@/lib/health/drift";
import { readEvents } from "@/lib/health/examine-file";
import { createTracker, track } from "@/lib/health/tracker";
import { isUsableTask } from "@/lib/health/words";
import { detectFile } from "@/lib/transcripts/detect";

interface Session {
  name: string;
  task: string;
  /** The recent work as it stood after each tool result. */
  moments: string[][];
}

const THRESHOLDS = [0.02, 0.05, 0.08, 0.1, 0.15, 0.2, 0.3];

async function readSession(path: string): Promise<Session | null> {
  if ((await detectFile(path)).harness === null) return null;
  const tracker = createTracker();
  const moments: string[][] = [];
  await readEvents(path, (event) => {
    track(tracker, event);
    const measurable = isUsableTask(tracker.task ?? "") && tracker.work.length >= MIN_WORK;
    if (measurable && event.kind === "tool-result" && !event.sidechain) moments.push([...tracker.work]);
  });
  return tracker.task === null || moments.length === 0
    ? null
    : { name: basename(path), task: tracker.task, moments };
}

function scores(task: string, { moments }: Session): number[] {
  return moments.map((work) => similarityByWords(task, work).value).sort((a, b) => a - b);
}

/** Each session weighs the same, however long it is. */
function firingRate(sessions: number[][], threshold: number): string {
  const rates = sessions.map((values) => values.filter((value) => value < threshold).length / values.length);
  return `${((100 * rates.reduce((sum, rate) => sum + rate, 0)) / rates.length).toFixed(1)}%`;
}

const sessions: Session[] = [];
for (const path of process.argv.slice(2)) {
  const session = await readSession(path);
  if (session) sessions.push(session);
}
if (sessions.length < 2) throw new Error("Name at least two transcripts that have a usable task.");

const own = sessions.map((session) => scores(session.task, session));
const others = sessions.map((session) =>
  sessions
    .filter(({ task }) => task !== session.task)
    .flatMap(({ task }) => scores(task, session))
    .sort((a, b) => a - b),
);
const median = (values: number[] = []): string | undefined =>
  values[Math.floor(values.length / 2)]?.toFixed(2);

console.table(
  sessions.map(({ name, moments }, index) => ({
    session: name,
    moments: moments.length,
    "own, lowest": own[index]?.[0]?.toFixed(2),
    "own, median": median(own[index]),
    "others, median": median(others[index]),
  })),
);
console.table(
  THRESHOLDS.map((threshold) => ({
    threshold,
    "fires on own task": firingRate(own, threshold),
    "fires on another's": firingRate(others, threshold),
  })),
);
