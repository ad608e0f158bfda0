import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@/lib/core/context";
import { userHome } from "@/lib/core/home";
import { claudeCode } from ".";

/**
 * An MCP server outlives `/clear` and `/resume`, and its environment goes on naming the first session.
 * Claude Code keeps the current one in a file named after its process.
 */
export function servedSession(env: Env, parentPid: number): string | undefined {
  if (!env.CLAUDE_CODE_SESSION_ID) return undefined;
  try {
    const path = join(claudeCode.homeFolder(env, userHome(env)), "sessions", `${parentPid}.json`);
    const { sessionId } = JSON.parse(readFileSync(path, "utf8"));
    return typeof sessionId === "string" && sessionId ? sessionId : env.CLAUDE_CODE_SESSION_ID;
  } catch {
    return env.CLAUDE_CODE_SESSION_ID;
  }
}
