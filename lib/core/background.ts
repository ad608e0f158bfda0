import { log } from "./log";
import { within } from "./within";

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

const IN_PASSING_MS = 1000;
const passing = new Set<string>();

/**
 * For bookkeeping that a read does on its way, so that a locked or full database neither fails the read nor holds
 * it up for long. It is left out while the same `key` is still being written.
 */
export async function inPassing(what: string, key: string, work: () => Promise<unknown>): Promise<void> {
  const id = `${what} ${key}`;
  if (passing.has(id)) return;
  passing.add(id);
  const task = work().finally(() => passing.delete(id));
  inBackground(what, task);
  await within(IN_PASSING_MS, Promise.allSettled([task]));
}

/** Awaited before the store is closed. */
export async function backgroundSettled(): Promise<void> {
  while (running.size > 0) await Promise.all(running);
}
