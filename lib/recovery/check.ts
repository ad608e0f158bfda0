import type { Entry } from "./brief/entry";
import type { CheckKey, CheckView } from "./views";

/** As stored. Its text is plain, and a person reads it on the seat's page. */
export interface Check extends CheckView {
  summary: string;
}

/** What one check found, for the ledger and for the brief. */
export interface Result {
  status: Check["status"];
  summary: string;
  findings?: string[];
  remedy?: string;
  entries?: Entry[];
}

export function isSettled({ status }: Pick<Check, "status">): boolean {
  return status === "ok" || status === "empty";
}

/** How the agent can do a check's work itself. */
export const BY_HAND: Record<CheckKey, string> = {
  mailbox: "Call list_messages with status unread, and open each with get_message.",
  "sunset-body": "Call list_messages for the tag sunset-protocol-handover, and open the newest.",
  outbox: "Call list_messages with box outbox.",
  recency: "Call query_recent_turns.",
  semantic: "Call query_raw_memories with the lane's refs, paths and symbols.",
  "live-state": "Look at each issue and pull request on GitHub before acting on it.",
  direction: "Read VISION.md, ROADMAP.md and AGENTS.md in the lane's repository.",
};
