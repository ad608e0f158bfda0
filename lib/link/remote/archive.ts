import type { Destination } from "@/lib/collector/feed";
import type { Progress } from "@/lib/ingest/batch";
import { underTeamRules } from "@/lib/privacy/rules/batch";
import { bundling, sizeOf } from "./bundle";
import { callsOver } from "./contact";
import type { Send } from "./wire";

const PATIENCE_MS = 30_000;
/** The slowest line on which a large batch still gets through. */
const BYTES_A_MILLISECOND = 20;

/** The server's archive, over REST. */
export function remoteArchive(send: Send, home: string): Destination {
  const sendBatch = bundling(callsOver(send), (body) =>
    send({ path: "/batches", body, timeoutMs: PATIENCE_MS + Math.round(sizeOf(body) / BYTES_A_MILLISECOND) }),
  );
  return {
    async progress(path) {
      const query = new URLSearchParams({ path });
      return (await send<{ progress: Progress | null }>({ path: `/batches/progress?${query}` })).progress;
    },
    send: async (batch) => sendBatch(await underTeamRules(home, batch)),
  };
}
