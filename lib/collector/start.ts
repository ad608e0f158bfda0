import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { Runtime } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import { PACKAGE_ROOT } from "@/lib/core/package-root";
import type { Collector } from "./run";

const BUILT_WORKER = join(PACKAGE_ROOT, "dist", "cli", "collector.mjs");
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 30_000;
const STOP_PATIENCE_MS = 2000;

/** Runs the collector in a thread with its own connections, and starts it again whenever it dies. */
export function startCollector(runtime: Runtime, entry: string = BUILT_WORKER): Collector {
  let worker: Worker | null = null;
  let restart: NodeJS.Timeout | undefined;
  let pauseMs = FIRST_PAUSE_MS;
  let stopping = false;

  function spawn(): void {
    const startedAt = performance.now();
    worker = new Worker(entry, { workerData: { ...runtime.env, WATCHBILL_HOME: runtime.home } });
    worker.on("error", (error) => log.error({ err: error }, "the collector crashed and will start again"));
    worker.on("exit", () => {
      worker = null;
      if (stopping) return;
      if (performance.now() - startedAt > LONGEST_PAUSE_MS) pauseMs = FIRST_PAUSE_MS;
      restart = setTimeout(spawn, pauseMs);
      pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS);
    });
  }

  spawn();
  return {
    async stop() {
      stopping = true;
      clearTimeout(restart);
      const running = worker;
      if (!running) return;
      const deadline = setTimeout(() => void running.terminate(), STOP_PATIENCE_MS);
      running.postMessage("stop");
      await new Promise((resolve) => running.once("exit", resolve));
      clearTimeout(deadline);
    },
  };
}
