import type { Destination } from "@/lib/collector/feed";
import type { Progress } from "@/lib/ingest/batch";
import { underTeamRules } from "@/lib/privacy/rules/batch";
import type { Send } from "./wire";

const PATIENCE_MS = 30_000;
/** The slowest line on which a large batch still gets through. */
const BYTES_A_MILLISECOND = 20;

/** The server's archive, over REST. */
export function remoteArchive(send: Send, home: string): Destination {
  return {
    async progress(path) {
      const query = new URLSearchParams({ path });
      return (await send<{ progress: Progress | null }>({ path: `/batches/progress?${query}` })).progress;
    },
    async send(batch) {
      const size = batch.records.reduce((sum, record) => sum + record.length, 0);
      const timeoutMs = PATIENCE_MS + Math.round(size / BYTES_A_MILLISECOND);
      return send({ path: "/batches", body: await underTeamRules(home, batch), timeoutMs });
    },
  };
}
