import type { Runtime } from "@/lib/core/context";
import { createBell, type Duty, keepDuty } from "@/lib/link/duty";
import type { Machine } from "@/lib/link/link";
import { hearChanges, localMachine } from "@/lib/link/local";

/** One of the local collector's duties, without the others, until the signal. */
export function onDuty(runtime: Runtime, dutyOf: (machine: Machine) => Duty, signal: AbortSignal) {
  const bell = createBell();
  return Promise.all([
    hearChanges(runtime.store, bell.ring, signal),
    keepDuty(dutyOf(localMachine(runtime)), bell, signal),
  ]);
}
