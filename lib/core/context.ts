import type { Caller } from "@/lib/auth/caller";
import type { Store } from "@/lib/db/types";

export type Env = Readonly<Record<string, string | undefined>>;

/** What one process shares among all its callers. */
export interface Runtime {
  store: Store;
  env: Env;
  /** WATCHBILL_HOME. */
  home: string;
  /** The name under which this machine reports. */
  host: string;
  /** Signs browser sessions and seals stored credentials. */
  secret: string;
  now(): Date;
  /** Set by `watchbill demo` alone. It only labels the pages. */
  simulated?: boolean;
}

export interface Context extends Runtime {
  caller: Caller;
  /** Aborted when the caller has stopped waiting. */
  signal?: AbortSignal;
  /** How many milliseconds the caller's clock seems to be ahead, if its request said the time. */
  clockOffset?: number;
}

/** For Watchbill's own work, and for commands run by whoever can open the store anyway. */
export function asSystem(runtime: Runtime, name: string = "watchbill"): Context {
  return { ...runtime, caller: { kind: "system", name } };
}
