import { clip, oneLine, storable } from "@/lib/core/text";
import type { Tx } from "@/lib/db/types";
import { unindexedRunsOf } from "@/lib/memory/query";
import { stemsOf } from "@/lib/memory/stems";
import type { SummarySource } from "./views";

const MAX_TITLE = 120;
const MAX_OUTCOME = 8000;

export interface SummaryText {
  title: string;
  lane: string | null;
  files: string[];
  outcome: string;
}

export interface NewSummary extends SummaryText {
  seatId: string;
  projectId: string;
  /** The harness's id for the session, as its memories have it. */
  sessionId: string;
  source: SummarySource;
  model?: string | null;
  category?: string | null;
  memoryCount: number;
  toolCalls: number;
  at: Date;
  /** For a session with a transcript: Watchbill's id for it, and how many records were summed up. */
  transcriptId?: string;
  records?: number;
  awaitsModel?: boolean;
}

/** The text as it is stored, with the words by which it is found. */
export function textColumns({ title, lane, files, outcome }: SummaryText): SummaryText & { words: string } {
  const text = {
    title: storable(clip(oneLine(title), MAX_TITLE)),
    lane: lane && storable(lane),
    files: files.map(storable),
    outcome: storable(clip(outcome.trim(), MAX_OUTCOME)),
  };
  const all = [text.title, text.lane, ...text.files, text.outcome].join("\n");
  return { ...text, words: ` ${[...stemsOf(all), ...unindexedRunsOf(all)].join(" ")} ` };
}

/** Replaces the summary of that transcript, or the imported one of that seat's session. The caller has redacted it. */
export async function storeSummary(tx: Tx, summary: NewSummary): Promise<void> {
  const { seatId, sessionId, transcriptId, awaitsModel = false } = summary;
  await tx.summary.deleteMany({
    where: transcriptId ? { transcriptId } : { seatId, sessionId, transcriptId: null },
  });
  await tx.summary.create({
    data: { ...summary, ...textColumns(summary), awaitsModel },
    select: { seq: true },
  });
}
