import type { Caller } from "@/lib/auth/caller";
import { mayReadTextOf } from "@/lib/auth/permissions";
import { withReadyJson } from "@/lib/core/ready-json";
import type { SeatFacts } from "../facts";
import type { Presence, SeatList, SeatView } from "../views";

/** A seat's entry as it was last worked out. It is shared between callers, so nothing may change it. */
export interface ReadyEntry {
  facts: SeatFacts;
  /** Of each of `facts.sessions`, at the time. */
  presences: Presence[];
  /** With the agent's text. */
  view: SeatView;
  withoutText: SeatView;
}

export function viewFor(caller: Caller, entry: ReadyEntry): SeatView {
  return mayReadTextOf(caller, entry.view) ? entry.view : entry.withoutText;
}

/** Each with a comma before it. */
const written = new WeakMap<SeatView, Buffer>();

function jsonOf(view: SeatView): Buffer {
  const json = written.get(view) ?? Buffer.from(`,${JSON.stringify(view)}`);
  written.set(view, json);
  return json;
}

/** The last few, since pages ask for the same seats at the same time, and for a quiet team always get the same. */
let lists: (SeatList & { json: Buffer<ArrayBuffer> })[] = [];
const LISTS_KEPT = 4;

function jsonOfList({ seats, nextCursor }: SeatList): Buffer<ArrayBuffer> {
  const known = lists.find(
    (list) =>
      list.nextCursor === nextCursor &&
      list.seats.length === seats.length &&
      list.seats.every((view, place) => view === seats[place]),
  );
  if (known) return known.json;
  const json = Buffer.concat([
    Buffer.from('{"seats":['),
    ...seats.map((view, place) => (place === 0 ? jsonOf(view).subarray(1) : jsonOf(view))),
    Buffer.from(`],"nextCursor":${JSON.stringify(nextCursor)}}`),
  ]);
  lists = [{ seats, nextCursor, json }, ...lists].slice(0, LISTS_KEPT);
  return json;
}

/** A list whose JSON is put together from its entries', each of which is written once. */
export function listOf(seats: SeatView[], nextCursor: string | null): SeatList {
  const list = { seats, nextCursor };
  return withReadyJson(list, () => jsonOfList(list));
}
