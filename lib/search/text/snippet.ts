import { storable } from "@/lib/core/text";
import type { SearchResult } from "../views";
import { unfolder } from "./fold";
import type { Span } from "./match";

const BEFORE = 70;
const LENGTH = 260;
const MAX_LENGTH = 600;
/** How far a cut moves to fall between words. */
const SLACK = 20;

type Range = [number, number];

/** The match after which the most terms follow closely. */
function anchorOf(spans: readonly Span[]): Span | undefined {
  const worth = ({ start }: Span): number => {
    const near = spans.filter((span) => span.start >= start && span.start < start + LENGTH - BEFORE);
    const terms = (list: Span[]): number => new Set(list.map(({ term }) => term)).size;
    return 2 * terms(near) + terms(near.filter(({ literal }) => literal));
  };
  const worths = spans.map(worth);
  return spans[worths.indexOf(Math.max(...worths))];
}

function merged(spans: readonly Span[]): Range[] {
  const ranges: Range[] = [];
  for (const { start, end } of spans) {
    const last = ranges.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else ranges.push([start, end]);
  }
  return ranges;
}

function cutNear(text: string, place: number): number {
  if (place <= 0 || place >= text.length) return Math.max(0, Math.min(place, text.length));
  const space = text.slice(place, place + SLACK).search(/\s/);
  return space >= 0 ? place + space : place + Number(/[\uDC00-\uDFFF]/.test(text.charAt(place)));
}

/** One line around the best match, or the text's beginning if there is none. `spans` are in order. */
export function snippetOf(
  text: string,
  spans: readonly Span[],
): Pick<SearchResult, "snippet" | "highlights"> {
  const anchor = anchorOf(spans) ?? { start: 0, end: 0 };
  const [first = 0, last = 0] = [anchor.start, anchor.end].map(unfolder(text));
  const from = cutNear(text, first - BEFORE);
  const to = cutNear(text, Math.min(Math.max(from + LENGTH, last), from + MAX_LENGTH));

  const highlights: Range[] = [];
  let snippet = from > 0 ? "…" : "";
  let place = from;
  const copyTo = (end: number): void => {
    const piece = storable(text.slice(place, end)).replace(/[\s\p{Cc}]+/gu, " ");
    snippet += /^…?$| $/.test(snippet) ? piece.trimStart() : piece;
    place = end;
  };
  const unfold = unfolder(text);
  for (const range of merged(spans)) {
    const [start = 0, end = 0] = range.map(unfold);
    if (start >= to) break;
    if (start < place) continue;
    copyTo(start);
    const opens = snippet.length;
    copyTo(Math.min(end, to));
    highlights.push([opens, snippet.trimEnd().length]);
  }
  copyTo(to);
  return { snippet: snippet.trimEnd() + (to < text.length ? "…" : ""), highlights };
}
