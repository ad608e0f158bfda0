import { oneLine } from "@/lib/core/text";

const DOUBLE_WIDTH = /[\p{sc=Han}\p{scx=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

/** How many of a terminal's columns the text takes. */
function widthOf(text: string): number {
  return [...text.replace(/\p{Mn}/gu, "").replace(DOUBLE_WIDTH, "  ")].length;
}

/** Aligned columns. Control characters are dropped, since cells hold other programs' text. */
export function table(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(oneLine));
  const width = (column: number): number => Math.max(...cells.map((row) => widthOf(row[column] ?? "")));
  const widths = cells[0]?.map((_, column) => width(column)) ?? [];
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell + " ".repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell))))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}
