import type { Screen } from "@/lib/courier/tmux";

const RULE = /^─{10}/;
const PLACEHOLDER = "Ask Codex to do anything";
const MARGIN = "› ".length;

/** What Codex's input box holds: the rows between two rules, with the cursor among them. Null without one. */
export function draftOn({ lines, cursor }: Screen): string | null {
  const top = lines.findLastIndex((line, row) => row < cursor.y && RULE.test(line));
  const bottom = lines.findIndex((line, row) => row > cursor.y && RULE.test(line));
  const rows = top < 0 || bottom < 0 ? [] : lines.slice(top + 1, bottom);
  if (!rows[0]?.startsWith("›")) return null;
  const draft = rows.map((row) => row.slice(MARGIN)).join("\n");
  return draft.trim() === PLACEHOLDER && cursor.x === MARGIN ? "" : draft;
}
