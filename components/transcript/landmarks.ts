import { MARK } from "@/lib/transcripts/outline/marks";
import type { Outline } from "@/lib/transcripts/outline/model";
import { markAt, shownAt } from "./rows";

export type Landmark = "prompt" | "error" | "compaction";
/** The indexes of each sort, rising. */
export type Landmarks = Record<Landmark, number[]>;
export type Direction = 1 | -1;

/** Where these items are shown, each place once. */
export function placesShown(outline: Outline, indexes: readonly number[]): number[] {
  return [...new Set(indexes.map((index) => shownAt(outline, index)))].sort((a, b) => a - b);
}

export function landmarksOf(outline: Outline): Landmarks {
  const found: Landmarks = { prompt: [], error: [], compaction: [] };
  for (let index = 0; index < outline.marks.length; index++) {
    const mark = markAt(outline, index);
    if (outline.marks[index] === MARK.prompt) found.prompt.push(index);
    else if (mark === MARK.failed || mark === MARK.error) found.error.push(index);
    else if (mark === MARK.compaction) found.compaction.push(index);
  }
  return { ...found, error: placesShown(outline, found.error) };
}

/** The nearest one beyond `from`. Past the last it starts again. */
export function nextOf(places: readonly number[], from: number, direction: Direction): number | undefined {
  return direction === 1
    ? (places.find((place) => place > from) ?? places[0])
    : (places.findLast((place) => place < from) ?? places.at(-1));
}
