import type { Screen } from "@/lib/courier/screen";

/** Two columns wide. In shell mode it is `!`, and Enter would run the line as a command. */
const PROMPT = /^[❯>](?:\s|$)/;
/** Above and below the input box. The view of all agents, whose box would start a new one, draws it faint. */
const isRule = (row: string | undefined): boolean => row?.startsWith("──") ?? false;

/** What the input box holds. Null unless the cursor is in it, which it is not under a dialog, a menu or a search. */
export function draftOn({ lines, solid, cursor }: Screen): string | null {
  const top = solid.slice(0, cursor.y).findLastIndex(isRule);
  const bottom = solid.findIndex((row, index) => index > top && isRule(row));
  if (top < 0 || bottom <= cursor.y || !PROMPT.test(lines[top + 1] ?? "")) return null;

  const within = (rows: string[]): string =>
    rows
      .slice(top + 1, bottom)
      .map((row) => row.slice(2).trimEnd())
      .join(" ");
  const draft = within(lines);
  // A suggestion is faint, but for its first letter, on which the cursor stands.
  const atStart = cursor.y === top + 1 && cursor.x === 2;
  return atStart && draft.length > 1 && within(solid).slice(1).trim() === "" ? "" : draft;
}
