import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, fstatSync, openSync, readFileSync, readSync, rmSync } from "node:fs";
import { uptime } from "node:os";
import { join } from "node:path";
import { statOf } from "@/lib/collector/files";
import type { Env } from "@/lib/core/context";
import { writePrivateFile } from "@/lib/core/home";
import type { JsonObject } from "@/lib/core/json";
import { parseObject } from "@/lib/transcripts/lines/salvage";

// A started agent has files for its input and output, not pipes, so that it outlives the collector.

const READ_BYTES = 256 * 1024;

export function runFolder(home: string, actionId: string): string {
  return join(home, "starts", actionId);
}

/** The process that answers for the run: the collector's own, until the agent's is there. */
export function noteProcess(folder: string, pid: number | undefined): void {
  writePrivateFile(join(folder, "pid"), String(pid));
}

export interface Command {
  path: string;
  args: readonly string[];
  cwd: string;
  env: Env;
  prompt: string;
}

export async function launch(
  folder: string,
  { path, args, cwd, env, prompt }: Command,
): Promise<ChildProcess> {
  writePrivateFile(join(folder, "prompt"), prompt);
  const outputs = ["stdout", "stderr"].map((name) => openSync(join(folder, name), "w", 0o600));
  const stdio = [openSync(join(folder, "prompt"), "r"), ...outputs];
  try {
    const child = spawn(path, args, {
      cwd,
      env: env as NodeJS.ProcessEnv,
      stdio,
      detached: true,
      windowsHide: true,
    });
    if (child.pid) noteProcess(folder, child.pid);
    await once(child, "spawn");
    child.unref();
    return child;
  } finally {
    for (const file of stdio) closeSync(file);
  }
}

/** For a run that another collector began, or this one before a restart. */
export function isStillRunning(folder: string): boolean {
  const path = join(folder, "pid");
  // After a reboot the number is some other program's.
  if (Number(statOf(path)?.mtimeMs ?? 0) < Date.now() - uptime() * 1000) return false;
  const pid = Number(readFileSync(path, "utf8"));
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The lines at one end of what it has printed. */
export function printed(folder: string, stream: "stdout" | "stderr", end: "first" | "last"): string[] {
  const path = join(folder, stream);
  if (!statOf(path)) return [];
  const file = openSync(path, "r");
  try {
    const bytes = Buffer.alloc(READ_BYTES);
    const from = end === "first" ? 0 : Math.max(0, fstatSync(file).size - READ_BYTES);
    const text = bytes.toString("utf8", 0, readSync(file, bytes, 0, READ_BYTES, from));
    return text.split("\n").filter((line) => line.trim());
  } finally {
    closeSync(file);
  }
}

export function textInEvents(
  lines: readonly string[],
  pick: (event: JsonObject) => unknown,
): string | undefined {
  return lines.map((line) => pick(parseObject(line) ?? {})).find((value) => typeof value === "string");
}

/** The transcript is the record, and these files are not redacted. */
export function removeRunFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
}
