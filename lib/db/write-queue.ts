import { AsyncLocalStorage } from "node:async_hooks";
import type { Store, Tx } from "./types";

export const TRANSACTION_LIMITS = { maxWait: 30_000, timeout: 60_000 };

/** Runs this process's transactions in the order they were asked for. */
export function queueWrites(transact: Store["write"]): {
  write: Store["write"];
  drained(): Promise<unknown>;
} {
  const current = new AsyncLocalStorage<{ open: boolean }>();
  let tail: Promise<unknown> = Promise.resolve();

  function write<T>(work: (tx: Tx) => Promise<T>): Promise<T> {
    if (current.getStore()?.open) {
      return Promise.reject(new Error("A write inside a write would wait for ever. Pass `tx` down instead."));
    }
    const scope = { open: true };
    const result = tail.then(() => transact((tx) => current.run(scope, () => work(tx))));
    const settle = (): void => {
      scope.open = false;
    };
    tail = result.then(settle, settle);
    return result;
  }

  return { write, drained: () => tail };
}
