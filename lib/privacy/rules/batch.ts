import type { Batch } from "@/lib/ingest/batch";
import { refreshRules } from "./in-force";

/** For a batch that is about to leave its machine, or to wait on its disk. */
export async function underTeamRules(home: string, batch: Batch): Promise<Batch> {
  const rules = await refreshRules(home);
  return rules ? { ...batch, records: batch.records.map((record) => rules.record(record)) } : batch;
}
