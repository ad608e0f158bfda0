import { BroadcastChannel, isMainThread } from "node:worker_threads";
import type { Store } from "./types";

/** Calls `ring` when another process may have written, until the function that it returns is called. */
export type Hear = (ring: () => void) => () => void;

export interface Bell {
  /** The same writer, which rings as each transaction commits. */
  ringing(write: Store["write"]): Store["write"];
  listen: Store["listen"];
  close(): void;
}

/** Only the main thread listens for other processes. What it hears, and each thread's writes, reach all threads. */
export function createBell(database: string, hear: Hear): Bell {
  const threads = new BroadcastChannel(`watchbill ${database}`);
  const listeners = new Set<() => void>();
  let stopHearing: (() => void) | null = null;
  let closed = false;

  function tell(): void {
    for (const listener of listeners) listener();
  }
  function ring(): void {
    if (closed) return;
    tell();
    threads.postMessage(null);
  }
  function hush(): void {
    stopHearing?.();
    stopHearing = null;
  }
  threads.onmessage = tell;
  threads.unref();

  return {
    ringing: (write) => async (work) => {
      const result = await write(work);
      ring();
      return result;
    },
    listen(listener) {
      listeners.add(listener);
      if (isMainThread && !closed) stopHearing ??= hear(ring);
      return () => {
        listeners.delete(listener);
        if (listeners.size === 0) hush();
      };
    },
    close() {
      closed = true;
      hush();
      threads.close();
    },
  };
}
