import { BUDGET, SNAPSHOT_MESSAGES } from "../recovery/team";
import type { History } from "./history";
import { conversationOf } from "./replay";

/** Unclipped, and cut to the budget from the oldest end. */
export function lastMessages({ turns }: History): string {
  const lines = conversationOf(turns).map(({ role, text }) => `${role}: ${text}`);
  return Buffer.from(lines.slice(-SNAPSHOT_MESSAGES).join("\n")).subarray(-BUDGET).toString();
}

export function handoverAlone({ mail }: History): string {
  return Buffer.from(mail.find(({ handover }) => handover)?.body ?? "")
    .subarray(0, BUDGET)
    .toString();
}
