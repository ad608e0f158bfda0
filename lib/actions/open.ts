import type { Reader } from "@/lib/db/types";
import { presentAction, WITH_SEATS } from "./present";
import type { ActionView } from "./views";

export const OPEN_STATES = ["queued", "delivered"];

/** What was asked of each seat and is not finished, oldest first. A seat with none is left out. */
export async function openActionsOf(
  db: Reader,
  seatIds: readonly string[],
): Promise<Map<string, ActionView[]>> {
  const wanted = new Set(seatIds);
  // Open actions are few, and a long list of ids would pass SQLite's limit on parameters.
  const open = await db.action.findMany({
    where: { state: { in: OPEN_STATES } },
    include: WITH_SEATS,
    orderBy: { seq: "asc" },
  });
  const bySeat = new Map<string, ActionView[]>();
  for (const action of open.filter(({ seatId }) => wanted.has(seatId))) {
    bySeat.set(action.seatId, [...(bySeat.get(action.seatId) ?? []), presentAction(action)]);
  }
  return bySeat;
}
