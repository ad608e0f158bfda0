import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@/lib/core/context";
import { watchbillHome, writePrivateFile } from "@/lib/core/home";
import type { Snapshot } from "../snapshot-model";
import type { Call } from "./payload";

const TOOL_CALL_REST_MS = 5000;
const KEPT_FOR_MS = 30 * 24 * 60 * 60_000;

export type SessionName = Pick<Call["report"], "harness" | "sessionId">;

/** A file name of its own for any id, whatever characters it holds. */
export function sessionKey({ harness, sessionId }: SessionName): string {
  return `${harness}-${sessionId.replace(/[^a-zA-Z0-9-]/g, (odd) => `_${odd.charCodeAt(0).toString(16)}_`)}`;
}

export function sessionsFolder(env: Env): string {
  return join(watchbillHome(env), "sessions");
}

export function sessionFolder(env: Env, session: SessionName): string {
  return join(sessionsFolder(env), sessionKey(session));
}

export function sessionFile(
  env: Env,
  session: SessionName,
  name: "RECENT.md" | "snapshot.json" | "last-tool-call" | "reach.json" | "purged",
): string {
  return join(sessionFolder(env, session), name);
}

/** True for a tool call that follows another too closely. One that ends a permission prompt is always reported. */
export function isThrottled(env: Env, call: Call): boolean {
  const { moment, mute } = call.report;
  // A call that can be told nothing, such as a sub-agent's, must not use up one that can.
  const stamp = sessionFile(env, call.report, "last-tool-call");
  const own = mute ? `${stamp}-of-subagent` : stamp;
  if (moment === "permission") for (const path of [stamp, own]) rmSync(path, { force: true });
  if (moment !== "tool") return false;
  const last = statSync(own, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (!call.unannounced && Math.abs(Date.now() - last) < TOOL_CALL_REST_MS) return true;
  writePrivateFile(own, "");
  return false;
}

/** The snapshot that this session has not been given yet. */
export function waitingSnapshot(env: Env, call: Call): Snapshot | undefined {
  try {
    const snapshot: Snapshot = JSON.parse(
      readFileSync(sessionFile(env, call.report, "snapshot.json"), "utf8"),
    );
    return Array.isArray(snapshot.messages) ? snapshot : undefined;
  } catch {
    return undefined;
  }
}

/** RECENT.md stays, for the agent to read. */
export function dropSnapshot(env: Env, call: Call): void {
  rmSync(sessionFile(env, call.report, "snapshot.json"), { force: true });
}

export function removeOldSessions(env: Env): void {
  const root = sessionsFolder(env);
  for (const name of statSync(root, { throwIfNoEntry: false }) ? readdirSync(root) : []) {
    const changedAt = statSync(join(root, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - changedAt > KEPT_FOR_MS) rmSync(join(root, name), { recursive: true, force: true });
  }
}
