import { sqlOf } from "@/lib/db/sql";
import type { Store } from "@/lib/db/types";
import type { LoggedTopic } from "./record";

export interface LoggedChange {
  topic: LoggedTopic;
  seatId: string | null;
}

export async function latestId(store: Store): Promise<number> {
  const [row] = await sqlOf(store.read).all<{ id: number | null }>(`SELECT max("id") AS "id" FROM "Change"`);
  return row?.id ?? 0;
}

export async function changesAfter(
  store: Store,
  id: number,
): Promise<{ lastId: number; changes: LoggedChange[] }> {
  const groups = await sqlOf(store.read).all<LoggedChange & { id: number }>(
    `SELECT "topic", "seatId", max("id") AS "id" FROM "Change" WHERE "id" > ? GROUP BY "topic", "seatId"`,
    [id],
  );
  return {
    lastId: groups.reduce((last, group) => Math.max(last, group.id), id),
    changes: groups.map(({ topic, seatId }) => ({ topic, seatId })),
  };
}
