"use client";

import { type RefObject, useLayoutEffect, useRef, useState } from "react";

/** An item's index, or the end of the transcript. */
export type Hold = number | "end" | null;

const NEAR_END_PX = 24;
const SLACK_PX = 2;

interface Holding {
  held: Hold;
  hold(at: Hold): void;
  onScroll(): void;
}

/**
 * Rows change height as they arrive, so one scroll does not reach a place. This keeps the view on it until
 * the reader scrolls, and follows the end again when they come back to it.
 */
export function useHold(
  scroller: RefObject<HTMLElement | null>,
  initial: Hold,
  offsetOf: (index: number) => number,
): Holding {
  const [state, setState] = useState({ held: initial });
  const placed = useRef<{ state: typeof state; top: number } | null>(null);

  function readerMoved(box: HTMLElement): boolean {
    if (placed.current?.state !== state) return false;
    const reachable = Math.min(placed.current.top, box.scrollHeight - box.clientHeight);
    return Math.abs(box.scrollTop - reachable) > SLACK_PX;
  }

  // After every render, and a render can come before the scroll event that should have let go.
  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || state.held === null) return;
    if (readerMoved(box)) return setState({ held: null });
    box.scrollTop = state.held === "end" ? box.scrollHeight : offsetOf(state.held);
    placed.current = { state, top: box.scrollTop };
  });

  function onScroll(): void {
    const box = scroller.current;
    if (!box || (state.held !== null && !readerMoved(box))) return;
    const descending = state.held === null || box.scrollTop > (placed.current?.top ?? 0);
    const atEnd = descending && box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX;
    if (atEnd || state.held !== null) setState({ held: atEnd ? "end" : null });
  }

  return { held: state.held, hold: (held) => setState({ held }), onScroll };
}
