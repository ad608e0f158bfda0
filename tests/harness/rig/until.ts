import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 40_000;
const EVERY_MS = 80;

/** The first value that is not falsy. Not Vitest's own, since a benchmark uses the rig too. */
export async function until<T>(found: () => T | Promise<T>, missed: () => string): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(EVERY_MS)) {
    const value = await found();
    if (value) return value;
  }
  throw new Error(`Waited in vain for ${missed()}`);
}
