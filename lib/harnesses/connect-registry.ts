import type { Connector } from "@/lib/connect/model";
import type { Env } from "@/lib/core/context";
import { claudeCodeConnector } from "./claude-code/connect";
import { codexConnector } from "./codex/connect";
import { geminiConnector } from "./gemini/connect";
import { openclawConnector } from "./openclaw/connect";

/** By harness id. Not part of the main registry, so that the server does not load the editors. */
export const CONNECTORS: ReadonlyMap<string, Connector> = new Map([
  ["claude-code", claudeCodeConnector],
  ["codex", codexConnector],
  ["gemini", geminiConnector],
  ["openclaw", openclawConnector],
]);

/** The session that the MCP server started by `parentPid` serves now, if its harness tells. */
export function servedSession(env: Env, parentPid: number): string | undefined {
  // The last, since Claude Code's answer can rest on a variable that an agent started from it has inherited.
  return [...CONNECTORS.values()]
    .map((connector) => connector.servedSession?.(env, parentPid))
    .findLast(Boolean);
}
