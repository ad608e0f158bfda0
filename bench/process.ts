import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { median } from "./result";

export type Run = { seconds: number; megabytes: number; output: string };

export const CLI = fileURLToPath(new URL("../dist/cli/watchbill.cjs", import.meta.url));
export const FLOOR = fileURLToPath(new URL("health/floor.mjs", import.meta.url));
const PEAK_MEMORY = new URL("health/peak-memory.mjs", import.meta.url).href;

/** One process, from its start to its end. */
export function runNode(args: string[], home: string): Run {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--import", PEAK_MEMORY, ...args], {
    encoding: "utf8",
    env: { ...process.env, HOME: home, WATCHBILL_SYSTEM_ROOT: home },
    maxBuffer: 1 << 26,
  });
  if (status !== 0)
    throw new Error(`${args.slice(0, 3).join(" ")} failed. Has the CLI been built?\n${stderr}`);
  return {
    seconds: (performance.now() - start) / 1000,
    megabytes: (Number(stderr.trim().split("\n").at(-1)) * 1024) / 1e6,
    output: stdout,
  };
}

export function medianSeconds(runs: Run[]): number {
  return median(runs.map(({ seconds }) => seconds));
}
