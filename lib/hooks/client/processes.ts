import { readFileSync } from "node:fs";

export interface ProcessFacts {
  /** Comparable between processes. Null without one. */
  terminal: string | null;
  /** Keys pressed in its terminal go to it. */
  foreground: boolean;
  /** Tells it from a later process with the same id. On Linux, the kernel's count of ticks. */
  started: string;
}

function factsOf([state = "", group, terminal = "", front]: string[], started: string): ProcessFacts | null {
  if (/^[ZX]/.test(state)) return null;
  return {
    terminal: /^(?:0|\?+|-)$/.test(terminal) ? null : terminal,
    foreground: group === front && !/^[Tt]/.test(state),
    started,
  };
}

function fromProc(pid: number): ProcessFacts | null {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  // The program's name comes before, and may hold anything.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return factsOf(
    [0, 2, 4, 5].map((index) => fields[index] ?? ""),
    fields[19] ?? "",
  );
}

async function fromPs(pid: number): Promise<ProcessFacts | null> {
  const { execFileSync } = await import("node:child_process");
  const columns = ["stat=", "pgid=", "tty=", "tpgid=", "lstart="].flatMap((column) => ["-o", column]);
  const fields = execFileSync("/bin/ps", [...columns, "-p", String(pid)], { encoding: "utf8", timeout: 2000 })
    .trim()
    .split(/\s+/);
  return factsOf(fields, fields.slice(4).join(" "));
}

/** Null for a process that has ended, and on Windows. */
export async function processFacts(pid: number): Promise<ProcessFacts | null> {
  try {
    return process.platform === "linux" ? fromProc(pid) : await fromPs(pid);
  } catch {
    return null;
  }
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** A test that is cheap enough to repeat. On Linux it is not deceived by a zombie, or by a reused id. */
export async function lifeOf(pid: number): Promise<() => Promise<boolean>> {
  if (process.platform !== "linux") return async () => isRunning(pid);
  const first = await processFacts(pid);
  return async () => first !== null && (await processFacts(pid))?.started === first.started;
}
