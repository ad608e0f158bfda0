import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { installAgents } from "@/scripts/launch/agents.mjs";
import { runIsolated } from "@/scripts/launch/isolation.mjs";
import { ROOT } from "@/scripts/launch/run.mjs";
import { median, type Result } from "./result";
import type { Timings } from "./wake/measure";

const WITHIN_MS = 2000;

function resultOf({ name, route, woken, typed }: Timings): Result {
  const [usual, slowest, baseline] = [median(woken), Math.max(...woken), median(typed)];
  const ratio = `${(usual / baseline).toFixed(1)}x a typed prompt's ${baseline.toFixed(0)} ms`;
  return {
    name: `wake, ${name}`,
    measured:
      woken.length === 0
        ? "not measured, for want of namespaces or tmux"
        : `through ${route}, median ${usual.toFixed(0)} ms (${ratio}), slowest of ${woken.length} ${slowest.toFixed(0)} ms`,
    target: `the slowest within ${WITHIN_MS} ms`,
    met: woken.length > 0 && slowest < WITHIN_MS,
  };
}

export async function benchWake(): Promise<Result[]> {
  installAgents();
  // In the checkout, the one folder that both sides of the isolation can see.
  mkdirSync(join(ROOT, ".cache"), { recursive: true });
  const file = join(ROOT, ".cache", `wake-${randomUUID()}.json`);
  try {
    if (!runIsolated(["--import", "tsx", "bench/wake/measure.ts", file]))
      throw new Error("The wake benchmark failed. Its output is above.");
    return (JSON.parse(readFileSync(file, "utf8")) as Timings[]).map(resultOf);
  } finally {
    rmSync(file, { force: true });
  }
}
