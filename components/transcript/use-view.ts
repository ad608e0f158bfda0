"use client";

import { useVirtualizer, type VirtualItem } from "@tanstack/react-virtual";
import { type RefObject, useCallback, useRef } from "react";
import { MARK } from "@/lib/transcripts/outline/marks";
import { rangesIn, useHighlights } from "./highlights";
import { type Row, rowOf } from "./rows";
import { type Hold, useHold } from "./use-hold";

const LINE_PX = 28;
const USUAL_HEIGHTS: Record<string, number> = { [MARK.prompt]: 100, [MARK.reply]: 80, [MARK.compaction]: 64 };
const PADDING_PX = 12;
/** What is left above a row that was jumped to, so that it is seen in its setting. */
const LEAD_PX = 56;

export function usualHeight(row: Row | undefined): number {
  return (row?.kind === "item" && USUAL_HEIGHTS[row.mark]) || LINE_PX;
}

interface View extends ReturnType<typeof useHold> {
  scroller: RefObject<HTMLElement | null>;
  height: number;
  drawn: VirtualItem[];
  measure(element: Element | null): void;
  /** The indexes of the first and the last item in sight. */
  seen: [number, number];
}

/** The part of the rows that is drawn. */
export function useView(rows: readonly Row[], total: number, start: Hold, terms: readonly string[]): View {
  const scroller = useRef<HTMLElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((place: number) => rows[place]?.key ?? place, [rows]),
    estimateSize: (place) => usualHeight(rows[place]),
    overscan: 12,
    paddingStart: PADDING_PX,
    paddingEnd: PADDING_PX * 2,
    useFlushSync: false,
  });

  /** In a tall row, the first match matters more than the row's top. */
  function offsetOf(index: number): number {
    const place = rowOf(rows, index);
    const top = (list.measurementsCache[place]?.start ?? 0) - LEAD_PX;
    const row = scroller.current?.querySelector(`[data-index="${place}"]`);
    const match = row && rangesIn(row, terms)[0];
    const depth = match ? match.getBoundingClientRect().top - row.getBoundingClientRect().top : 0;
    return top + Math.max(0, depth - (scroller.current?.clientHeight ?? 0) / 2);
  }

  const holding = useHold(scroller, start, offsetOf);
  list.shouldAdjustScrollPositionOnItemSizeChange = (row) =>
    holding.held === null && row.end <= (scroller.current?.scrollTop ?? 0) + 1;
  useHighlights(scroller, terms);

  const drawn = list.getVirtualItems();
  const { startIndex = 0, endIndex = 0 } = list.range ?? {};
  return {
    ...holding,
    scroller,
    drawn,
    height: list.getTotalSize(),
    measure: list.measureElement,
    seen: [rows[startIndex]?.index ?? 0, (rows[endIndex + 1]?.index ?? total) - 1],
  };
}
