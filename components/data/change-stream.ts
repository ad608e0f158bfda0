import type { ChangeNotice } from "@/lib/changes/follow";
import { HEARTBEAT_MS } from "@/lib/changes/heartbeat";

export type StreamEvent =
  { kind: "ready" | "heartbeat" | "lost" } | { kind: "changes"; changes: ChangeNotice[] };

export const SILENCE_MS = HEARTBEAT_MS * 3;

/** One connection to the server's change log, which ends with `lost`. Returns the function that closes it. */
export function openChangeStream(onEvent: (event: StreamEvent) => void): () => void {
  const stream = new EventSource("/api/v1/changes");
  let silence = setTimeout(lose, SILENCE_MS);

  function close(): void {
    clearTimeout(silence);
    stream.close();
  }

  function lose(): void {
    close();
    onEvent({ kind: "lost" });
  }

  stream.onerror = lose;
  for (const kind of ["ready", "heartbeat", "changes"] as const) {
    stream.addEventListener(kind, ({ data }) => {
      clearTimeout(silence);
      silence = setTimeout(lose, SILENCE_MS);
      onEvent(kind === "changes" ? { kind, changes: JSON.parse(data) } : { kind });
    });
  }
  return close;
}
