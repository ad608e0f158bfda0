"use client";

import { type RefObject, useEffect } from "react";
import { placesOf } from "@/lib/transcripts/terms";

const MAX_IN_A_ROW = 300;

/** The build's CSS parser does not know `::highlight`, so the transcript brings these rules itself. */
const HIGHLIGHT_STYLES = `
::highlight(found) { background-color: color-mix(in srgb, var(--color-yellow-solid) 35%, transparent) }
::highlight(current) { background-color: var(--color-yellow-solid); color: black }`;

/** Where the terms stand in an element's text, even across the spans of highlighted code. */
export function rangesIn(element: Element, terms: readonly string[]): Range[] {
  const nodes: { node: Node; start: number }[] = [];
  let text = "";
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    nodes.push({ node, start: text.length });
    text += node.nodeValue;
  }
  return placesOf(text, terms, MAX_IN_A_ROW).flatMap(([from, to]) => {
    const first = nodes.findLast(({ start }) => start <= from);
    const last = nodes.findLast(({ start }) => start < to);
    if (!first || !last) return [];
    const range = new Range();
    range.setStart(first.node, from - first.start);
    range.setEnd(last.node, to - last.start);
    return range;
  });
}

/** Paints the terms in the rows that are drawn, without touching what React drew. */
export function useHighlights(scroller: RefObject<HTMLElement | null>, terms: readonly string[]): void {
  useEffect(() => {
    const box = scroller.current;
    if (!box || terms.length === 0 || !("highlights" in CSS)) return;
    function paint(): void {
      for (const [name, rows] of Object.entries({
        found: "[data-index]:not([aria-current])",
        current: "[aria-current]",
      })) {
        const ranges = [...(box?.querySelectorAll(rows) ?? [])].flatMap((row) => rangesIn(row, terms));
        CSS.highlights.set(name, new Highlight(...ranges));
      }
    }
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(HIGHLIGHT_STYLES);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
    const observer = new MutationObserver(paint);
    observer.observe(box, {
      childList: true,
      subtree: true,
      characterData: true,
      attributeFilter: ["aria-current"],
    });
    paint();
    return () => {
      observer.disconnect();
      CSS.highlights.clear();
      document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet);
    };
  }, [scroller, terms]);
}
