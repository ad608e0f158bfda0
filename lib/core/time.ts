import { z } from "zod";

const YEAR_10000 = Date.UTC(10_000, 0);

/** A time from a caller, within the years that both databases store and order alike. */
export const timeSchema = z.iso
  .datetime({ offset: true, abort: true })
  .refine(
    (text) => Date.parse(text) >= 0 && Date.parse(text) < YEAR_10000,
    "must lie in the years 1970 to 9999, in UTC",
  );

/** For a file's name, which on Windows cannot hold a colon. Such names sort by time. */
export function fileStamp(at: Date): string {
  return at.toISOString().replace(/[-:]/g, "");
}
