import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@/lib/core/context";
import { writePrivateFile } from "@/lib/core/home";
import { isRunning } from "../processes";
import { sessionsFolder } from "../session-files";

export interface Claim {
  /** False once a newer waiter has taken its place. */
  holds(): boolean;
  release(): void;
}

interface Holder {
  pid: number;
  startedAt: number;
}

function holderIn(path: string): Holder | null {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return null;
  }
}

/**
 * One file for each process of the harness names its newest waiter. The older one reads that and leaves, so no
 * signal is ever sent to an id that may since have gone to another program.
 */
export function claimProcess(env: Env, harness: string, pid: number): Claim {
  const path = join(sessionsFolder(env), `${harness}.${pid}.waiter`);
  const own: Holder = { pid: process.pid, startedAt: performance.timeOrigin };
  const isOwn = (holder: Holder | null): boolean => holder?.pid === own.pid;

  function assert(holder: Holder | null): boolean {
    if (holder && holder.startedAt > own.startedAt && isRunning(holder.pid)) return false;
    // Also when an older one that was slow to start has written over it.
    writePrivateFile(path, JSON.stringify(own));
    return true;
  }

  let held = assert(holderIn(path));
  return {
    holds() {
      const holder = holderIn(path);
      held &&= holder !== null && (isOwn(holder) || assert(holder));
      return held;
    },
    release() {
      if (isOwn(holderIn(path))) rmSync(path, { force: true });
    },
  };
}
