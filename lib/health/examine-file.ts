import { WatchbillError } from "@/lib/core/errors";
import type { Harness } from "@/lib/harnesses/types";
import { detectFile } from "@/lib/transcripts/detect";
import type { TranscriptEvent } from "@/lib/transcripts/events";
import { readRecords } from "@/lib/transcripts/lines";
import { addProblems, noProblems, type Problems } from "@/lib/transcripts/problems";
import { assess } from "./assess";
import type { Assessment } from "./model";
import { DEFAULT_THRESHOLDS } from "./thresholds";
import { createTracker, modelFactsOf, type Stats, statsOf, type Tracker, track } from "./tracker";

export interface FileHealth extends Assessment {
  harness: string;
  model: string | null;
  stats: Stats;
  problems: Problems;
}

/** Hands each of a transcript's events to `emit`. Throws a clear error for a file that is none. */
export async function readEvents(
  path: string,
  emit: (event: TranscriptEvent) => void,
): Promise<{ harness: Harness; problems: Problems }> {
  const detection = await detectFile(path);
  if (detection.harness === null) throw new WatchbillError("invalid_input", `${path} ${detection.reason}`);
  const reader = detection.harness.createReader();
  let problems = noProblems();
  for await (const batch of readRecords(path)) {
    problems = addProblems(problems, batch.problems);
    for (const { record } of batch.records) if (!reader.read(record, emit)) problems.unknown++;
  }
  return { harness: detection.harness, problems };
}

/** A session with no seat: default thresholds, and only its own compactions to learn the limit from. */
export function assessAlone(tracker: Tracker, harness: Harness, limitOverride: number | null): Assessment {
  return assess(tracker, {
    tiers: harness.contextTiers(modelFactsOf(tracker)),
    thresholds: DEFAULT_THRESHOLDS,
    limitOverride,
    observedLimit: tracker.lowestAutoCompaction,
    connected: false,
    task: null,
  });
}

export async function examineFile(path: string, limitOverride: number | null = null): Promise<FileHealth> {
  const tracker = createTracker();
  const { harness, problems } = await readEvents(path, (event) => track(tracker, event));
  const assessment = assessAlone(tracker, harness, limitOverride);
  return { harness: harness.id, model: tracker.model, ...assessment, stats: statsOf(tracker), problems };
}
