import { readFileSync, readlinkSync } from "node:fs";
import { basename } from "node:path";

// Loaded by the hook, so it does without the harness's reader.

export interface CodexProcess {
  pid: number;
  executable: string;
  args: string[];
}

/** Codex runs its hooks through a shell, which may stay between them. */
const SHELL = /^-?(?:sh|bash|dash|ash|zsh|ksh|fish|nu|env)$/;
const MOST_SHELLS = 3;
const PROGRAM = /^codex(?:-(?:x86_64|aarch64)-[\w-]+)?$/;

async function ps(pid: number, column: string): Promise<string> {
  const { execFileSync } = await import("node:child_process");
  const options = { encoding: "utf8", timeout: 2000 } as const;
  return execFileSync("/bin/ps", ["-ww", "-o", `${column}=`, "-p", String(pid)], options).trim();
}

const FROM_PROC = {
  // An upgrade replaces the file of a program that still runs.
  executable: (pid: number) => readlinkSync(`/proc/${pid}/exe`).replace(/ \(deleted\)$/, ""),
  args: (pid: number) => readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0").slice(1, -1),
  parent: (pid: number) => Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]),
};
const FROM_PS = {
  executable: (pid: number) => ps(pid, "comm"),
  args: async (pid: number) =>
    (await ps(pid, "args"))
      .slice((await ps(pid, "comm")).length)
      .split(" ")
      .filter(Boolean),
  parent: async (pid: number) => Number(await ps(pid, "ppid")),
};

/** The Codex that has this id, or runs the shell that has it. Null for any other process, and on Windows. */
export async function codexAt(pid: number, shells = MOST_SHELLS): Promise<CodexProcess | null> {
  const read = process.platform === "linux" ? FROM_PROC : FROM_PS;
  try {
    const executable = await read.executable(pid);
    if (PROGRAM.test(basename(executable))) return { pid, executable, args: await read.args(pid) };
    const goesOn = shells > 0 && SHELL.test(basename(executable));
    return goesOn ? await codexAt(await read.parent(pid), shells - 1) : null;
  } catch {
    return null;
  }
}
