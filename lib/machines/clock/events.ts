import type { TranscriptEvent } from "@/lib/transcripts/events";

/** An archived record keeps the time that its machine gave it. `clockOffset` is its chunk's. */
export function inServerTime(
  event: TranscriptEvent,
  clockOffset: number | null | undefined,
): TranscriptEvent {
  return clockOffset && event.at !== null && event.at > 0 ? { ...event, at: event.at - clockOffset } : event;
}
