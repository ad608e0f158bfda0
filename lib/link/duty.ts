import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/core/log";
import { backOff } from "./back-off";
import type { News } from "./link";
import { Offline } from "./remote/faults";

/**
 * Beside the server's news: this machine's settings have changed, its watched folders have been fetched, the reading
 * of its files has moved on, or what is known to be archived has to be looked up again.
 */
export type Cue = News | "local-settings" | "folders" | "files" | "inventory";

/** One of a collector's standing jobs. */
export interface Duty {
  /** Follows "cannot" in the log. */
  what: string;
  /** Every duty also runs when the server is reached. */
  on: readonly Cue[];
  /** The least time between two runs, for cues that come in streams. */
  paceMs?: number;
  /** Returns how long it may rest without a cue. */
  run(): Promise<number>;
  /** After its last run. */
  finish?(): Promise<void>;
}

/** For a duty that has only its cues to wait for. */
export const UNTIL_CUED_MS = 10 * 60_000;
const LONGEST_RETRY_MS = 30_000;

export interface Bell {
  ring(cue: Cue): void;
  /** Returns the function that stops listening. */
  listen(hear: (cue: Cue) => void): () => void;
}

export function createBell(): Bell {
  const listeners = new Set<(cue: Cue) => void>();
  return {
    ring(cue) {
      for (const hear of listeners) hear(cue);
    },
    listen(hear) {
      listeners.add(hear);
      return () => listeners.delete(hear);
    },
  };
}

/** Runs a duty now and after each of its cues, until the signal. A failure is logged and retried. */
export async function keepDuty(duty: Duty, bell: Bell, signal: AbortSignal): Promise<void> {
  let cued = false;
  let wake = (): void => {};
  const onCue = (): void => {
    cued = true;
    wake();
  };
  const stopListening = bell.listen((cue) => (cue === "reached" || duty.on.includes(cue)) && onCue());
  signal.addEventListener("abort", onCue);
  const rest = (ms: number): Promise<void> =>
    new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  const complain = (error: unknown): void => {
    // An outage is logged once, by the link.
    if (!(error instanceof Offline)) log.warn({ err: error }, `cannot ${duty.what}`);
  };

  for (let failures = 0; !signal.aborted; ) {
    cued = false;
    let restMs: number;
    try {
      restMs = await duty.run();
      failures = 0;
    } catch (error) {
      if (!signal.aborted) complain(error);
      restMs = backOff(++failures, LONGEST_RETRY_MS);
    }
    const paceMs = Math.min(duty.paceMs ?? 0, restMs);
    if (paceMs > 0) await sleep(paceMs, null, { signal }).catch(() => {});
    if (!cued && !signal.aborted) await rest(restMs - paceMs);
  }
  stopListening();
  signal.removeEventListener("abort", onCue);
  await duty.finish?.().catch(complain);
}
