/** Every time zone's offset is a whole number of these. */
export const SLOT_MS = 15 * 60_000;

export function slotOf(time: number | Date): number {
  return Math.floor(Number(time) / SLOT_MS);
}

/** A query's sums of these columns, as numbers in both dialects. */
export function sums(...columns: string[]): string {
  return columns.map((name) => `CAST(SUM("${name}") AS BIGINT) AS "${name}"`).join(", ");
}

export const TOKEN_SUMS: string = sums("input", "cacheRead", "cacheWrite", "output");
