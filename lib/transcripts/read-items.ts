import type { Reader } from "@/lib/db/types";
import type { FoldState } from "@/lib/ingest/fold/state";
import type { StoredSession } from "@/lib/ingest/stored";
import type { Picture } from "./events";
import { type ItemEvent, isItem } from "./items";
import { replay } from "./replay";

export function itemCount(session: StoredSession): number {
  const { items }: FoldState = JSON.parse(session.archive.fold);
  return items;
}

/** The items from number `first` on, each prompt with the pictures that were recorded ahead of it. */
export async function* itemsFrom(
  db: Reader,
  session: StoredSession,
  first: number,
): AsyncGenerator<{ event: ItemEvent; index: number }> {
  let attached: readonly Picture[] | undefined;
  // A picture is large enough to close its chunk, so it may lie in the one before its prompt's.
  for await (const events of replay(db, session, Math.max(0, first - 1))) {
    for (const { event, index } of events) {
      if (event.kind === "attachment") attached = event.pictures;
      if (!isItem(event)) continue;
      if (index >= first)
        yield {
          event: event.kind === "prompt" && attached ? { ...event, pictures: attached } : event,
          index,
        };
      attached = undefined;
    }
  }
}
