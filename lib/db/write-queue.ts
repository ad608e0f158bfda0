import { AsyncLocalStorage } from "node:async_hooks";
import { explainRefusal, refusalIn } from "@/lib/core/store-refusal";
import type { Store, Tx } from "./types";

export const TRANSACTION_LIMITS = { maxWait: 30_000, timeout: 60_000 };
/** How long a write waits for a lock that another program holds. */
export const LOCK_PATIENCE_MS = 5_000;

/** `patienceMs` is a whole number above zero. */
type Transact = <T>(work: (tx: Tx) => Promise<T>, patienceMs: number) => Promise<T>;

/** Runs this process's transactions in the order they were asked for. */
export function queueWrites(transact: Transact): {
  write: Store["write"];
  drained(): Promise<unknown>;
} {
  const current = new AsyncLocalStorage<{ open: boolean }>();
  let tail: Promise<unknown> = Promise.resolve();
  let lastLockedAt = -Infinity;

  /** Time spent behind a write that waited in vain counts as waiting, or each would wait in full, in turn. */
  function patienceLeft(askedAt: number): number {
    const waited = lastLockedAt > askedAt ? performance.now() - askedAt : 0;
    return Math.max(1, Math.round(LOCK_PATIENCE_MS - waited));
  }

  function explain(error: unknown): never {
    if (refusalIn(error) === "locked") lastLockedAt = performance.now();
    throw explainRefusal(error);
  }

  function write<T>(work: (tx: Tx) => Promise<T>): Promise<T> {
    if (current.getStore()?.open) {
      return Promise.reject(new Error("A write inside a write would wait for ever. Pass `tx` down instead."));
    }
    const scope = { open: true };
    const askedAt = performance.now();
    const result = tail
      .then(() => transact((tx) => current.run(scope, () => work(tx)), patienceLeft(askedAt)))
      .catch(explain);
    const settle = (): void => {
      scope.open = false;
    };
    tail = result.then(settle, settle);
    return result;
  }

  return { write, drained: () => tail };
}
