import { log } from "./log";
import { processWide } from "./process-wide";
import { within } from "./within";

const running = processWide("background work", () => new Set<Promise<unknown>>());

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
