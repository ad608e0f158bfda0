import type { SearchResult } from "./views";

export interface Piece {
  start: number;
  text: string;
  marked: boolean;
}

/** A snippet cut at its highlights, for drawing. */
export function piecesOf({ snippet, highlights }: Pick<SearchResult, "snippet" | "highlights">): Piece[] {
  const cuts = [0, ...highlights.flat()];
  return cuts
    .map((start, n) => ({ start, text: snippet.slice(start, cuts[n + 1]), marked: n % 2 === 1 }))
    .filter(({ text }) => text !== "");
}

const PART_LABELS: Readonly<Record<string, string>> = {
  prompt: "Prompt",
  reply: "Reply",
  thinking: "Thinking",
  summary: "Compaction summary",
  call: "Tool call",
  result: "Tool output",
  notice: "Notice",
  turn: "Turn",
  note: "Note",
  mail: "Mail",
};

export function labelOf({ part, tool }: Pick<SearchResult, "part" | "tool">): string {
  const label = PART_LABELS[part] ?? part;
  return tool ? label.replace("Tool", () => tool) : label;
}
