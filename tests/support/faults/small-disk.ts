import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { onTestFinished } from "vitest";

const MOUNT = 'mount -t tmpfs -o size=24m tmpfs "$0"';
const works = (program: string, args: string[]) => spawnSync(program, args).status === 0;

export interface Disk {
  /** What the server and its commands run under. */
  under: string[];
  /** The folder, as the test reaches it. */
  seenAt: string;
  fill(serverPid: number): void;
  free(serverPid: number): void;
}

/** In a mount namespace of the test's own, which lasts as long as the process that holds it. */
async function tmpfs(folder: string): Promise<Disk> {
  mkdirSync(folder);
  const holder = spawn("unshare", ["-rm", "sh", "-c", `${MOUNT} && echo && exec cat`, folder]);
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, "data");
  const seenAt = `/proc/${holder.pid}/root${folder}`;
  return {
    under: ["nsenter", `--target=${holder.pid}`, "--user", "--mount", "--preserve-credentials"],
    seenAt,
    fill() {
      try {
        writeFileSync(`${seenAt}/ballast`, Buffer.alloc(24 * 1024 * 1024));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ENOSPC") throw error;
      }
    },
    free: () => rmSync(`${seenAt}/ballast`),
  };
}

/** Nothing can be written past a file's first bytes, which is how a quota looks to SQLite. */
async function sizeLimit(folder: string): Promise<Disk> {
  const under = ["prlimit", "--fsize=unlimited:"];
  const limit = (size: string) => (pid: number) => {
    under[1] = `--fsize=${size}:`;
    execFileSync("prlimit", [`--pid=${pid}`, under[1]]);
  };
  return { under, seenAt: folder, fill: limit("4096"), free: limit("unlimited") };
}

/** Both need Linux. */
export const FULL_DISKS = [
  { name: "a full tmpfs", make: tmpfs, possible: works("unshare", ["-rm", "sh", "-c", MOUNT, "/tmp"]) },
  {
    name: "a limit on file size",
    make: sizeLimit,
    possible: works("prlimit", ["--fsize=unlimited:", "true"]),
  },
];
