import { execFile } from "node:child_process";
import { join } from "node:path";
import { partPath } from "@/lib/collector/parts";
import type { JsonObject } from "@/lib/core/json";
import { HARNESS } from "../names";
import { type Gateway, type Session, warn } from "./gateway";

/** The hook gives up on the server much sooner. This is for a process that hangs. */
export const HOOK_WITHIN_MS = 25_000;

function contextIn(reply: string): string {
  try {
    return JSON.parse(reply).hookSpecificOutput.additionalContext ?? "";
  } catch {
    return "";
  }
}

/** Runs `watchbill hook openclaw`, and resolves with what it has for the model. It never rejects. */
export function runHook(
  gateway: Gateway,
  session: Session,
  event: string,
  fields: JsonObject = {},
): Promise<string> {
  const { node, script, home } = gateway.host.pluginConfig;
  const store = join(gateway.stateFolder, "agents", session.agentId, "agent", "openclaw-agent.sqlite");
  const payload = {
    hook_event_name: event,
    session_id: session.sessionId,
    cwd: session.cwd,
    transcript_path: partPath(store, session.sessionId),
    ...fields,
  };
  const options = {
    env: gateway.env as NodeJS.ProcessEnv,
    timeout: HOOK_WITHIN_MS,
    killSignal: "SIGKILL",
  } as const;
  return new Promise((resolve) => {
    const child = execFile(node, [script, "hook", HARNESS, "--home", home], options, (error, reply) => {
      if (error) warn(gateway, "run its hook (`watchbill doctor` gives the fix)", error);
      resolve(contextIn(reply));
    });
    child.stdin?.on("error", () => {}).end(JSON.stringify(payload));
  });
}
