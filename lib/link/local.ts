import { runOnChanges } from "@/lib/changes/alarm";
import type { ChangeNotice } from "@/lib/changes/follow";
import { ownStore } from "@/lib/collector/own-store";
import { asSystem, type Runtime } from "@/lib/core/context";
import type { Store } from "@/lib/db/types";
import { leavingToTwins } from "@/lib/replicas/twins";
import type { Call, Machine, News } from "./link";
import { LINK_OPERATIONS } from "./operations";

const REST_MS = 60 * 60_000;

/** The server's own machine, whose collector calls the operations in process. */
export function localMachine(runtime: Runtime): Machine {
  const ctx = asSystem(runtime, "collector");
  const call = ((name, input) => LINK_OPERATIONS[name].invoke(ctx, input)) as Call;
  const { env, home, host, now } = runtime;
  return { env, home, host, now, link: { call: leavingToTwins(runtime, call), archive: ownStore(ctx) } };
}

/** In place of the long poll, until the signal. */
export function hearChanges(store: Store, hear: (news: News) => void, signal: AbortSignal): Promise<void> {
  function concerns({ topic }: ChangeNotice): boolean {
    hear(topic);
    return false;
  }
  // It runs whenever the log is followed anew, before which changes may have been missed.
  async function run(): Promise<number> {
    hear("reached");
    return REST_MS;
  }
  return runOnChanges(store, { what: "follow the change log", concerns, run }, signal);
}
