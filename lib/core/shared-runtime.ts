import type { Runtime } from "./context";
import { processWide } from "./process-wide";

const shared = processWide<{ runtime?: Runtime }>("runtime", () => ({}));

export function shareRuntime(runtime: Runtime): void {
  shared.runtime = runtime;
}

export function sharedRuntime(): Runtime {
  if (!shared.runtime) throw new Error("Start Watchbill with `watchbill serve`, not with `next`.");
  return shared.runtime;
}
