import { clip, oneLine } from "@/lib/core/text";
import { DEGRADED_TITLE } from "@/lib/recovery/brief/entry";
import { renderSnapshot } from "@/lib/recovery/text/snapshot";
import type { Snapshot } from "../../snapshot-model";

/** What the agent gets after a compaction when the server gives it nothing. */
export function degradedBrief(snapshot: Snapshot | undefined, why: string, budget: number): string {
  const head = [
    `${DEGRADED_TITLE} confidence: degraded`,
    `${clip(oneLine(why), 300)} Mail, your handover, your commitments and GitHub were not checked.`,
    "Verify any issue or pull request before you rely on it, and call recover_context when Watchbill is back.",
  ].join("\n");
  return snapshot ? `${head}\n\n${renderSnapshot(snapshot, budget - Buffer.byteLength(head) - 2)}` : head;
}
