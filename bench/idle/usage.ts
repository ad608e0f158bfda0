import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const TICK_MS = 10;

export interface Usage {
  /** Of one core, in per cent. */
  cpu: number;
  megabytes: number;
}

/** Of all its threads, and of the children that it has waited for. From /proc, so on Linux only. */
function cpuMs(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ") ?? [];
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks) * TICK_MS, 0);
}

function residentMegabytes(pid: number): number {
  return (Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) * 1024) / 1e6;
}

/** The memory is the most that was seen, once a second. */
export async function watchUsage(pid: number, ms: number): Promise<Usage> {
  const [start, before] = [performance.now(), cpuMs(pid)];
  let megabytes = 0;
  while (performance.now() - start < ms) {
    await sleep(1000);
    megabytes = Math.max(megabytes, residentMegabytes(pid));
  }
  return { cpu: (100 * (cpuMs(pid) - before)) / (performance.now() - start), megabytes };
}
