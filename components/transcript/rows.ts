import { MARK } from "@/lib/transcripts/outline/marks";
import type { Outline } from "@/lib/transcripts/outline/model";
import { startsSubagent } from "./subagents";

/** A run with more calls than this folds into one line. */
const SHOWN_UNGROUPED = 3;

export interface ItemRow {
  kind: "item";
  key: string;
  index: number;
  /** In lower case. */
  mark: string;
  sidechain: boolean;
  /** For a call, the index of its result. */
  result: number | null;
  /** The key of the run that it unfolded from. */
  run: string | null;
}

export interface RunRow {
  kind: "run";
  key: string;
  index: number;
  sidechain: boolean;
  steps: ItemRow[];
  open: boolean;
}

export type Row = ItemRow | RunRow;

export function markAt({ marks }: Outline, index: number): string {
  return marks.charAt(index).toLowerCase();
}

/** A result is shown with its call. */
export function shownAt(outline: Outline, index: number): number {
  return (markAt(outline, index) !== MARK.call ? outline.links[index] : null) ?? index;
}

export function toolAt({ tools, links }: Outline, call: number): string {
  return tools[links[call] ?? -1] ?? "";
}

function itemRows(outline: Outline): ItemRow[] {
  const rows = new Map<number, ItemRow>();
  for (let index = 0; index < outline.marks.length; index++) {
    const call = rows.get(shownAt(outline, index));
    const mark = markAt(outline, index);
    if (call) call.result = index;
    else
      rows.set(index, {
        kind: "item",
        key: String(index),
        index,
        mark,
        sidechain: mark !== outline.marks[index],
        result: null,
        run: null,
      });
  }
  return [...rows.values()];
}

/** What is drawn, from the outline alone. `open` has the keys of the rows that were unfolded. */
export function toRows(outline: Outline, open: ReadonlySet<string>): Row[] {
  const rows: Row[] = [];
  let steps: ItemRow[] = [];

  function endRun(): void {
    const [first] = steps;
    if (!first) return;
    let shown = steps;
    if (steps.filter(({ mark }) => mark === MARK.call).length > SHOWN_UNGROUPED) {
      const key = `run${first.index}`;
      const unfolded = open.has(key) || steps.some((step) => open.has(step.key));
      rows.push({ kind: "run", key, index: first.index, sidechain: first.sidechain, steps, open: unfolded });
      shown = unfolded ? steps.map((step) => ({ ...step, run: key })) : [];
    }
    for (const step of shown) rows.push(step);
    steps = [];
  }

  for (const row of itemRows(outline)) {
    const isStep =
      row.mark === MARK.call
        ? !startsSubagent(toolAt(outline, row.index))
        : row.mark === MARK.thinking || (row.mark === MARK.notice && steps.length > 0);
    if (!isStep || steps[0]?.sidechain !== row.sidechain) endRun();
    (isStep ? steps : rows).push(row);
  }
  endRun();
  return rows;
}

/** The place of the row that shows this item, or of the folded run that holds it. */
export function rowOf(rows: readonly Row[], index: number): number {
  let [low, high] = [0, rows.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((rows[middle]?.index ?? 0) <= index) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Calls that were open at the same time count as the longest of them. */
export function timeInTools({ durations }: Outline, calls: readonly ItemRow[]): number {
  let [done, longest, openUntil] = [0, 0, -1];
  for (const { index, result } of calls) {
    if (index > openUntil) [done, longest] = [done + longest, 0];
    longest = Math.max(longest, durations[result ?? -1] ?? 0);
    openUntil = Math.max(openUntil, result ?? -1);
  }
  return done + longest;
}

/** The items that a row needs fetched. */
export function itemsOf(row: Row): number[] {
  if (row.kind === "run") return [];
  return row.result === null ? [row.index] : [row.index, row.result];
}
