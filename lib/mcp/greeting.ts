import type { ServerOptions } from "@modelcontextprotocol/sdk/server/index.js";
import { VERSION } from "@/lib/core/version";

export const SERVER_INFO = { name: "watchbill", version: VERSION };

export const GREETING = {
  capabilities: { tools: {} },
  instructions:
    "Your team's shared memory and mail. After a compaction or a resume, call recover_context before anything else, unless a Watchbill brief has just arrived; then ack_recovery. When a result has queuedActions, do what it says.",
} satisfies ServerOptions;
