import { frontMatterOf } from "./front-matter";

export interface Line {
  /** From 1. */
  number: number;
  offset: number;
  /** Without its line feed. */
  text: string;
  /** `comment` is a comment that starts its line, up to the line that closes it. */
  role: "prose" | "code" | "comment";
}

const FENCE = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?!.*`)|~{3,})(.*)/;

/** The lines after any front matter. */
export function linesOf(text: string): Line[] {
  const { end } = frontMatterOf(text);
  const lastClose = text.lastIndexOf("-->");
  const lines: Line[] = [];
  let [offset, number, fence, inComment] = [0, 0, "", false];
  for (const line of text.split("\n")) {
    number++;
    if (offset >= end) {
      const [, mark = "", rest = ""] = (inComment ? null : FENCE.exec(line.slice(0, 200))) ?? [];
      inComment ||= !fence && offset <= lastClose && /^\uFEFF? ?<!--/.test(line);
      lines.push({
        number,
        offset,
        text: line,
        role: inComment ? "comment" : fence || mark ? "code" : "prose",
      });
      if (inComment) inComment = !line.includes("-->");
      else if (!fence) fence = mark;
      else if (mark.startsWith(fence) && !rest.trim()) fence = "";
    }
    offset += line.length + 1;
  }
  return lines;
}

/** Longer lines are data, and the patterns that look for sentences stop here. */
const MAX_SENTENCES = 2000;

export function proseOf(text: string): Line[] {
  return linesOf(text)
    .filter((line) => line.role === "prose" && line.text.trim())
    .map((line) => ({ ...line, text: line.text.slice(0, MAX_SENTENCES).trimEnd() }));
}

export function withoutCodeSpans(line: string): string {
  return line.replace(/(`{1,10})[^`]+\1/g, "…");
}
