import { fileAt } from "@/lib/collector/files";
import { readRecords } from "@/lib/transcripts/lines";
import { parseObject } from "@/lib/transcripts/lines/salvage";
import { objectOf, timeOf } from "../../fields";

export interface LastTurn {
  state: "running" | "ended" | "interrupted";
  /** When it came to that state, in epoch milliseconds. */
  at: number;
}

const STATES = new Map<unknown, LastTurn["state"]>([
  ["task_started", "running"],
  ["task_complete", "ended"],
  ["turn_aborted", "interrupted"],
]);
/** Little follows the end of a turn, so a tail without one is from the middle of a long turn. */
const TAIL_BYTES = 1024 * 1024;

export async function lastTurnIn(transcriptPath: string | null): Promise<LastTurn> {
  const size = transcriptPath ? fileAt(transcriptPath)?.size : undefined;
  let last: LastTurn = { state: size && size > TAIL_BYTES ? "running" : "ended", at: 0 };
  if (!transcriptPath || !size) return last;
  const from = Math.max(0, size - TAIL_BYTES);
  for await (const { records } of readRecords(transcriptPath, { from, growing: true })) {
    for (const { text } of records) {
      const record = text.includes('"event_msg"') ? parseObject(text) : null;
      const state = STATES.get(objectOf(record?.payload).type);
      if (state) last = { state, at: timeOf(record?.timestamp) ?? 0 };
    }
  }
  return last;
}
