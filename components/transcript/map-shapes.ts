import { MARK } from "@/lib/transcripts/outline/marks";
import type { Outline } from "@/lib/transcripts/outline/model";

/** The map's own units. A session of any length is drawn in this many columns. */
export const MAP = { width: 600, height: 40 };

function columnOf(index: number, total: number): number {
  return Math.floor(((index + 0.5) / total) * MAP.width);
}

/** One upright stroke for each column that holds any of these items. */
export function ticksPath(indexes: readonly number[], total: number, top: number, bottom: number): string {
  const columns = new Set(indexes.map((index) => columnOf(index, total)));
  return [...columns].map((column) => `M${column + 0.5} ${top}V${bottom}`).join("");
}

/** The context as steps that drop at each compaction, and the height of the limit. Null without any count. */
export function contextShape(
  { marks, tokens }: Outline,
  limit: number | null,
): { area: string; limitAt: number | null } | null {
  const sizes = new Map<number, number>();
  tokens.forEach((size, index) => {
    const known = marks[index] === MARK.compaction ? 0 : size;
    if (known !== null) sizes.set(columnOf(index, marks.length), known);
  });
  const peak = Math.max(0, ...sizes.values());
  if (peak === 0) return null;
  const heightOf = (size: number): number =>
    MAP.height - (size / Math.max(peak, limit ?? 0)) * (MAP.height - 2);
  const steps = [...sizes].map(([column, size]) => `H${column}V${heightOf(size).toFixed(1)}`).join("");
  return { area: `M0 ${MAP.height}${steps}H${MAP.width}V${MAP.height}`, limitAt: limit && heightOf(limit) };
}

/** The last count up to this item. Null after a compaction, until the next reply. */
export function contextAt({ marks, tokens }: Outline, index: number): number | null {
  for (let at = index; at >= 0 && marks[at] !== MARK.compaction; at--)
    if (tokens[at]) return tokens[at] ?? null;
  return null;
}
