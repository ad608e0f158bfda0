import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Env } from "@/lib/core/context";
import { userHome } from "@/lib/core/home";
import type { JsonObject } from "@/lib/core/json";
import type { ProcessState } from "../hook-dialect";

// Loaded by the hook, so it does without the harness's reader.

export function configFolder(env: Env): string {
  return resolve(/* turbopackIgnore: true */ env.CLAUDE_CONFIG_DIR || join(userHome(env), ".claude"));
}

/** The Claude Code that runs this hook. Undefined for a headless run. */
export function attendedProcess(env: Env): number | undefined {
  const pid = Number(env.CLAUDE_PID);
  // `claude -p` counts as attended when it inherits the entry point of an editor's session.
  const inTerminal =
    env.CLAUDE_CODE_SESSION_ATTENDED === "1" && (env.CLAUDE_CODE_ENTRYPOINT ?? "cli") === "cli";
  return inTerminal && Number.isInteger(pid) && pid > 0 ? pid : undefined;
}

/** What a running Claude Code says of itself: its current session, and what that is doing. */
export function processRecord(folder: string, pid: number): JsonObject | null {
  try {
    return Object(JSON.parse(readFileSync(join(folder, "sessions", `${pid}.json`), "utf8")));
  } catch {
    return null;
  }
}

/** Null without a record. A status that is not known counts as a turn. */
export function stateIn(record: JsonObject | null): ProcessState | null {
  const { sessionId, status, parkedJobId } = record ?? {};
  if (typeof sessionId !== "string") return null;
  // In the view of all agents it still names its session, which has gone on as a fork in the background.
  if (parkedJobId) return { sessionId: null, doing: "dialog" };
  // `shell` is between turns, with a command running in the background.
  if (status === "idle" || status === "shell") return { sessionId, doing: "nothing" };
  return { sessionId, doing: status === "waiting" ? "dialog" : "turn" };
}
