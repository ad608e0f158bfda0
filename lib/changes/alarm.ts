import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/core/log";
import type { Store } from "@/lib/db/types";
import { type ChangeNotice, followChanges } from "./follow";

export interface Alarm {
  /** Returns at the next change of interest, at once if one has come since the last call, or after `ms`. */
  sleep(ms: number): Promise<void>;
  /** The log could not be read, so it will not ring again. */
  broken(): boolean;
  close(): void;
}

export async function setAlarm(
  store: Store,
  concerns: (change: ChangeNotice) => boolean,
  signal?: AbortSignal,
): Promise<Alarm> {
  let rung = false;
  let broken = false;
  let wake = (): void => {};
  const ring = (): void => {
    rung = true;
    wake();
  };
  const unfollow = await followChanges(store, {
    onChanges: (changes) => changes.some(concerns) && ring(),
    onFailure() {
      broken = true;
      ring();
    },
  });
  signal?.addEventListener("abort", ring);
  return {
    async sleep(ms) {
      if (!rung && !signal?.aborted) {
        await new Promise<void>((resolve) => {
          const timer = setTimeout(resolve, ms).unref();
          wake = () => {
            clearTimeout(timer);
            resolve();
          };
        });
      }
      rung = false;
    },
    broken: () => broken,
    close() {
      unfollow();
      signal?.removeEventListener("abort", ring);
    },
  };
}

const AFTER_FAULT_MS = 1000;

export interface Watch {
  /** Follows "cannot" in the log. */
  what: string;
  concerns(change: ChangeNotice): boolean;
  /** The least time between two runs, however much changes. */
  gapMs?: number;
  /** Returns how long it may rest if nothing changes. */
  run(): Promise<number>;
}

/** Runs a task now and after each change that concerns it, until the signal. A failure is logged and retried. */
export async function runOnChanges(store: Store, watch: Watch, signal: AbortSignal): Promise<void> {
  const { gapMs = 0 } = watch;
  // One signal stops many tasks, which Node would report as a leak.
  setMaxListeners(0, signal);
  const pause = (ms: number): Promise<void> => sleep(ms, undefined, { signal, ref: false }).catch(() => {});
  while (!signal.aborted) {
    let alarm: Alarm | undefined;
    try {
      alarm = await setAlarm(store, watch.concerns, signal);
      while (!signal.aborted && !alarm.broken()) {
        const restMs = await watch.run();
        if (gapMs > 0) await pause(gapMs);
        await alarm.sleep(Math.max(0, restMs - gapMs));
      }
    } catch (error) {
      if (!signal.aborted) log.warn({ err: error }, `cannot ${watch.what}`);
    } finally {
      alarm?.close();
    }
    await pause(Math.max(gapMs, AFTER_FAULT_MS));
  }
}
