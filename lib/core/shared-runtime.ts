import type { Runtime } from "./context";

// Next gives its routes their own copies of every module, so they meet the server on globalThis.
const shared = globalThis as { watchbillRuntime?: Runtime };

export function shareRuntime(runtime: Runtime): void {
  shared.watchbillRuntime = runtime;
}

export function sharedRuntime(): Runtime {
  if (!shared.watchbillRuntime) throw new Error("Start Watchbill with `watchbill serve`, not with `next`.");
  return shared.watchbillRuntime;
}
