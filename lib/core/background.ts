import { log } from "./log";

// On globalThis, where the server's copy of this module meets those of Next's routes.
const shared = globalThis as { watchbillBackground?: Set<Promise<unknown>> };
shared.watchbillBackground ??= new Set();
const running = shared.watchbillBackground;

/** For work that an answer must not wait for. `what` follows "cannot" in the log. */
export function inBackground(what: string, work: Promise<unknown>): void {
  const task = work
    .catch((error: unknown) => log.warn({ err: error }, `cannot ${what}`))
    .finally(() => running.delete(task));
  running.add(task);
}

/** Awaited before the store is closed. */
export async function backgroundSettled(): Promise<void> {
  while (running.size > 0) await Promise.all(running);
}
