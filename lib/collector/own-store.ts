import type { Context } from "@/lib/core/context";
import { ingestBatch, readProgress } from "@/lib/ingest/ingest";
import type { Destination } from "./feed";

/** For a collector in the server's own process, and for `import`. */
export function ownStore(ctx: Context): Destination {
  return {
    progress: async (path) => (await readProgress(ctx, { path })).progress,
    send: (batch) => ingestBatch(ctx, batch),
  };
}
