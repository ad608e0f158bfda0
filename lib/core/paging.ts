import { z } from "zod";
import { WatchbillError } from "./errors";
import { timeSchema } from "./time";

/** Input fields of a list paged by an opaque cursor. Numbers are coerced, as query strings are text. */
export function pageFields(
  defaultLimit: number,
  maxLimit: number,
): { limit: z.ZodDefault<z.ZodCoercedNumber<number | string>>; cursor: z.ZodOptional<z.ZodString> } {
  return {
    limit: z.coerce.number<number | string>().int().min(1).max(maxLimit).default(defaultLimit),
    cursor: z.string().min(1).max(400).optional(),
  };
}

/** Takes rows fetched with `limit + 1`, the extra one showing that more follow. */
export function toPage<Row>(
  rows: readonly Row[],
  limit: number,
  cursorOf: (last: Row) => string,
): { rows: Row[]; nextCursor: string | null } {
  const page = rows.slice(0, limit);
  const last = page.at(-1);
  return { rows: page, nextCursor: rows.length > limit && last ? cursorOf(last) : null };
}

export function encodeCursor(position: unknown): string {
  return Buffer.from(JSON.stringify(position)).toString("base64url");
}

export function decodeCursor<T>(cursor: string | undefined, position: z.ZodType<T>): T | undefined {
  if (cursor === undefined) return undefined;
  try {
    return position.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch (cause) {
    throw new WatchbillError("invalid_input", "cursor: pass the nextCursor of the page before.", { cause });
  }
}

const timePlaceSchema = z.tuple([timeSchema, z.string().regex(/^[\w:-]{1,200}$/)]);

interface TimePaging<Field extends string> {
  query: { where: { OR?: object[] }; orderBy: object[]; take: number };
  finish<Row extends { id: string } & Record<Field, Date>>(
    rows: Row[],
  ): { rows: Row[]; nextCursor: string | null };
}

/** Pages rows by a time, newest first. The id settles ties, so that no row is skipped or repeated. */
export function newestFirst<Field extends string>(
  field: Field,
  { limit, cursor }: { limit: number; cursor?: string },
): TimePaging<Field> {
  const place = decodeCursor(cursor, timePlaceSchema);
  const after = place && [
    { [field]: { lt: new Date(place[0]) } },
    { [field]: new Date(place[0]), id: { lt: place[1] } },
  ];
  return {
    query: {
      where: after ? { OR: after } : {},
      orderBy: [{ [field]: "desc" }, { id: "desc" }],
      take: limit + 1,
    },
    finish: (rows) => toPage(rows, limit, (last) => encodeCursor([last[field].toISOString(), last.id])),
  };
}
