import type { JsonObject } from "@/lib/core/json";
import type { Starter } from "../starter";

export const codexStarter: Starter = {
  subagentTool: "spawn_agent",
  program: "codex",
  // `exec` runs outside the shared daemon, so its hooks see the environment that it is given.
  // Unless Watchbill's tools are required, it waits one second for them and then goes on without.
  args: ["exec", "--json", "-c", "mcp_servers.watchbill.required=true", "-"],
  variables: { own: /^CODEX_/, settings: /^CODEX_(?:HOME|SQLITE_HOME|API_KEY|CA_CERTIFICATE)$/ },
  sessionIdIn: (event) => event.type === "thread.started" && event.thread_id,
  faultIn: (event) => event.type === "turn.failed" && (event.error as JsonObject | undefined)?.message,
  resumeCommand: (sessionId) => `codex resume ${sessionId}`,
};
