import type { Query, QueryClient } from "@tanstack/react-query";
import type { ChangeNotice } from "@/lib/changes/follow";
import type { Follows } from "./use-api";

/** A rest between fetches of one query, so that a busy team does not keep the server answering it. */
const REST_MS = 150;
const HIDDEN_REST_MS = 2_000;
/** A query that cannot be patched rests longer the more seats keep it busy, until a change comes that names none. */
const CROWD_REST = { fromSeats: 5, perSeatMs: 50, mostMs: 3_000 };

/** The seats that have changed. Null stands for a change that names none, and so may concern any. */
type Changed = Set<string | null>;

function changedFor(follows: Follows | undefined, changes: ChangeNotice[]): (string | null)[] {
  return changes
    .filter(
      ({ topic, seatId }) =>
        follows?.topics.includes(topic) && (!follows.seatId || !seatId || follows.seatId === seatId),
    )
    .map(({ seatId }) => seatId);
}

/** Fetches what the changes affect, or everything when given none. */
type Refresh = (changes?: ChangeNotice[]) => void;

/** Cancelling a fetch in flight would starve a busy page, and joining it could miss the change, so another one follows it. */
export function createRefresher(client: QueryClient, isHidden: () => boolean): Refresh {
  const running = new Set<Query>();
  const outdated = new Map<Query, Changed>();

  function fetchWhole({ queryKey }: Query): Promise<void> {
    return client.invalidateQueries({ queryKey, exact: true }, { cancelRefetch: false });
  }

  async function catchUp(query: Query, changed: Changed): Promise<void> {
    const { patch } = (query.meta ?? {}) as Partial<Follows>;
    const seatIds = [...changed].filter((seatId) => seatId !== null);
    const patchable = patch && seatIds.length === changed.size && query.state.status === "success";
    // If the patch fails, the whole fetch either mends it or brings the error to the page.
    if (!patchable || !(await patch(seatIds).catch(() => false))) await fetchWhole(query);
  }

  async function rest(query: Query, seats: number): Promise<void> {
    const { fromSeats, perSeatMs, mostMs } = CROWD_REST;
    const crowd = (query.meta as Follows | undefined)?.patch ? 0 : seats - fromSeats;
    let leftMs = Math.min(mostMs, crowd * perSeatMs);
    do {
      const ms = isHidden() ? HIDDEN_REST_MS : REST_MS;
      await new Promise((resolve) => setTimeout(resolve, ms));
      leftMs -= ms;
    } while (leftMs > 0 && !outdated.get(query)?.has(null));
  }

  async function run(query: Query): Promise<void> {
    running.add(query);
    const stirred: Changed = new Set();
    for (let changed = outdated.get(query); changed; changed = outdated.get(query)) {
      if (query.state.fetchStatus === "fetching") await fetchWhole(query);
      else {
        outdated.delete(query);
        await catchUp(query, changed);
      }
      for (const seatId of changed) stirred.add(seatId);
      await rest(query, stirred.size);
    }
    running.delete(query);
  }

  return (changes) => {
    for (const query of client.getQueryCache().findAll({ type: "active" })) {
      const follows = query.meta as Follows | undefined;
      const changed = changes ? changedFor(follows, changes) : [null];
      if (changed.length === 0 || (isHidden() && !follows?.inBackground)) continue;
      outdated.set(query, new Set([...(outdated.get(query) ?? []), ...changed]));
      if (!running.has(query)) void run(query);
    }
  };
}
