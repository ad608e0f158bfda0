import type { Runtime } from "@/lib/core/context";
import { processWide } from "@/lib/core/process-wide";
import type { Store } from "@/lib/db/types";
import type { ReadyEntry } from "./entry";
import { type Roster, readRoster, refreshRoster } from "./refresh";

/** What moves with the clock alone, other than presence, is at most this late: a snooze's end, say, or a wake's retry. */
const MAX_AGE_MS = 15_000;

interface Keeper {
  roster: Roster | null;
  /** The end of the last round that was asked for. */
  settled: Promise<unknown>;
  /** A round that has not begun, and so will see every write that is committed by now. */
  next: { maxAgeMs: number; roster: Promise<Roster> } | null;
}

const keepers = processWide("rosters", () => new WeakMap<Store, Keeper>());

async function catchUp(runtime: Runtime, keeper: Keeper): Promise<Roster> {
  const { roster, next } = keeper;
  keeper.next = null;
  const age = runtime.now().getTime() - (roster?.wholeAt ?? 0);
  const usable = roster && age >= 0 && age < (next?.maxAgeMs ?? 0);
  keeper.roster = await (usable ? refreshRoster(runtime, roster) : readRoster(runtime));
  return keeper.roster;
}

/**
 * Every seat's entry, in the roster's order, with all that any process had committed when this was called. Entries are
 * kept from call to call, so a quiet team costs one look at the change log. Callers that come together share the work.
 */
export async function readyEntries(
  runtime: Runtime,
  maxAgeMs: number = MAX_AGE_MS,
): Promise<readonly ReadyEntry[]> {
  const keeper = keepers.get(runtime.store) ?? { roster: null, settled: Promise.resolve(), next: null };
  keepers.set(runtime.store, keeper);
  keeper.next ??= { maxAgeMs, roster: keeper.settled.then(() => catchUp(runtime, keeper)) };
  keeper.next.maxAgeMs = Math.min(maxAgeMs, keeper.next.maxAgeMs);
  keeper.settled = keeper.next.roster.catch(() => {});
  return (await keeper.next.roster).entries;
}
