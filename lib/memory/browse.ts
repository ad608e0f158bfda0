import { z } from "zod";
import { decodeCursor, encodeCursor, pageFields, toPage } from "@/lib/core/paging";
import { timeSchema } from "@/lib/core/time";
import type { Reader } from "@/lib/db/types";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { querySchema } from "./fields";
import { earlierThan, type Place } from "./latest";

/** Every page of a search is cut from the same ranking, so that none repeats or skips a row. */
export const MAX_MATCHES = 200;

export const browseFields = {
  q: querySchema.or(z.string().trim().max(0)).optional(),
  ...pageFields(30, 200),
};

export const authorField = seatKeySchema.optional().describe("Only this author's.");

export interface Paging {
  limit: number;
  cursor?: string;
}
export interface Page<Row> {
  rows: Row[];
  nextCursor: string | null;
}

const placeSchema = z.object({ at: timeSchema.pipe(z.coerce.date()), seq: z.int32() });

export async function authorIdOf(db: Reader, seat: string | undefined): Promise<string | undefined> {
  return seat === undefined ? undefined : (await getSeatRow(db, seat)).id;
}

interface TimeQuery {
  where: ReturnType<typeof earlierThan>;
  orderBy: [{ at: "desc" }, { seq: "desc" }];
  take: number;
}

export async function pageByTime<Row extends Place>(
  { limit, cursor }: Paging,
  find: (query: TimeQuery) => Promise<Row[]>,
): Promise<Page<Row>> {
  const where = earlierThan(decodeCursor(cursor, placeSchema));
  const found = await find({ where, orderBy: [{ at: "desc" }, { seq: "desc" }], take: limit + 1 });
  return toPage(found, limit, ({ at, seq }) => encodeCursor({ at, seq }));
}

export function pageOfRanking<Row>({ limit, cursor }: Paging, ranked: readonly Row[]): Page<Row> {
  const offset = decodeCursor(cursor, z.int32().min(0)) ?? 0;
  return toPage(ranked.slice(offset), limit, () => encodeCursor(offset + limit));
}
