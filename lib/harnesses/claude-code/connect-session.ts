import type { Env } from "@/lib/core/context";
import { configFolder, processRecord } from "./process";

/**
 * An MCP server outlives `/clear` and `/resume`, and its environment goes on naming the first session.
 * Claude Code keeps the current one in a file named after its process.
 */
export function servedSession(env: Env, parentPid: number): string | undefined {
  if (!env.CLAUDE_CODE_SESSION_ID) return undefined;
  const sessionId = processRecord(configFolder(env), parentPid)?.sessionId;
  return typeof sessionId === "string" && sessionId ? sessionId : env.CLAUDE_CODE_SESSION_ID;
}
