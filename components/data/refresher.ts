import type { Query, QueryClient } from "@tanstack/react-query";
import type { ChangeNotice } from "@/lib/changes/follow";
import type { Follows } from "./use-api";

/** A rest between fetches of one query, so that a busy team does not keep the server drawing the roster. */
const REST_MS = 150;

function isAffected(query: Query, changes: ChangeNotice[]): boolean {
  const follows = query.meta as Follows | undefined;
  return changes.some(
    ({ topic, seatId }) =>
      follows?.topics.includes(topic) && (!follows.seatId || !seatId || follows.seatId === seatId),
  );
}

/**
 * Fetches what the changes affect, or everything when given none. Cancelling a fetch in flight would starve
 * a busy page, and joining it could miss the change, so another one follows it.
 */
export function createRefresher(client: QueryClient): (changes?: ChangeNotice[]) => void {
  const running = new Set<Query>();
  const outdated = new Set<Query>();

  async function refresh(query: Query): Promise<void> {
    running.add(query);
    while (outdated.has(query)) {
      if (query.state.fetchStatus !== "fetching") outdated.delete(query);
      await client.invalidateQueries({ queryKey: query.queryKey, exact: true }, { cancelRefetch: false });
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
    }
    running.delete(query);
  }

  return (changes) => {
    for (const query of client.getQueryCache().findAll({ type: "active" })) {
      if (changes && !isAffected(query, changes)) continue;
      outdated.add(query);
      if (!running.has(query)) void refresh(query);
    }
  };
}
