import { z } from "zod";
import { WatchbillError } from "./errors";

/** Input fields of a list paged by an opaque cursor. Numbers are coerced, as query strings are text. */
export function pageFields(defaultLimit: number, maxLimit: number) {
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
