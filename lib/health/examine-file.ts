import { WatchbillError } from "@/lib/core/errors";
import type { Conversation } from "@/lib/harnesses/file-layout";
import type { Harness } from "@/lib/harnesses/types";
import { openContainer } from "@/lib/transcripts/containers";
import { detectFile } from "@/lib/transcripts/detect";
import type { TranscriptEvent } from "@/lib/transcripts/events";
import { readRecords } from "@/lib/transcripts/lines";
import { parseObject } from "@/lib/transcripts/lines/salvage";
import { addProblems, noProblems, type Problems } from "@/lib/transcripts/problems";
import { redactText } from "@/lib/transcripts/redact";
import { assess } from "./assess";
import { fillingOf } from "./filling";
import type { Assessment, Filling } from "./model";
import { DEFAULT_THRESHOLDS } from "./thresholds";
import { createTracker, modelFactsOf, type Stats, statsOf, type Tracker, track } from "./tracker";

export interface FileHealth extends Assessment {
  harness: string;
  model: string | null;
  stats: Stats;
  filling: Filling;
  problems: Problems;
  /** For a file that holds several sessions: the one that was read, and how many there are. */
  session?: { id: string; of: number };
}

type Source = Pick<FileHealth, "problems" | "session"> & { harness: Harness };

/** Without an id, the most recently written that is no sub-agent's. */
function choose(conversations: readonly Conversation[], id: string | undefined): Conversation | undefined {
  if (id !== undefined) return conversations.find(({ key }) => key === id);
  return conversations.find((one) => !one.surroundings?.().parentSessionId) ?? conversations[0];
}

async function readContained(
  path: string,
  emit: (event: TranscriptEvent) => void,
  id?: string,
): Promise<Source> {
  const container = await openContainer(path);
  try {
    const conversation = container && choose(container.conversations, id);
    if (!conversation) {
      const what =
        id === undefined
          ? "yet. Try again once the agent has had a prompt"
          : `"${id}". Leave out --session for its latest`;
      throw new WatchbillError("invalid_input", `${path} holds no session ${what}.`);
    }
    const { harness, conversations } = container;
    const reader = harness.createReader();
    const problems = noProblems();
    for (const { text } of conversation.records(0)) {
      if (text === null) problems.torn++;
      else if (!reader.read(parseObject(text) ?? {}, emit)) problems.unknown++;
    }
    const { key } = conversation;
    return {
      harness,
      problems,
      ...(key && conversations.length > 1 && { session: { id: key, of: conversations.length } }),
    };
  } finally {
    container?.close?.();
  }
}

/** Hands each of a transcript's events to `emit`. Throws a clear error for a file that is none. */
export async function readEvents(
  path: string,
  emit: (event: TranscriptEvent) => void,
  sessionId?: string,
): Promise<Source> {
  const detection = await detectFile(path);
  if (detection.harness === null) throw new WatchbillError("invalid_input", `${path} ${detection.reason}`);
  if (detection.contained) return readContained(path, emit, sessionId);
  if (sessionId !== undefined)
    throw new WatchbillError("invalid_input", `${path} holds only one session. Leave out --session.`);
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

export async function examineFile(
  path: string,
  limitOverride: number | null = null,
  sessionId?: string,
): Promise<FileHealth> {
  const tracker = createTracker();
  const { harness, ...source } = await readEvents(path, (event) => track(tracker, event), sessionId);
  const assessment = assessAlone(tracker, harness, limitOverride);
  const filling = fillingOf(tracker.fill, redactText);
  return {
    harness: harness.id,
    model: tracker.model,
    ...assessment,
    filling,
    stats: statsOf(tracker),
    ...source,
  };
}
