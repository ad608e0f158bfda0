// The demo's agents write their transcripts with the same builders.
export { appendTo, type SessionOptions, type TranscriptBuilder } from "@/lib/demo/transcripts/builder";
export { claudeSession } from "@/lib/demo/transcripts/claude-code";
export { codexSession } from "@/lib/demo/transcripts/codex";

/** A PNG file of one pixel, in base64. */
export const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
