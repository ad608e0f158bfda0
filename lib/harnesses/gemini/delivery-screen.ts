import type { Screen, Sight } from "@/lib/courier/tmux";
import { busy } from "@/lib/courier/tmux-pane";

/** Three columns wide. It is `*` in YOLO mode, and `!` in shell mode, where Enter would run the line as a command. */
const PROMPT = /^ [>*](?: |$)/;
const CONTINUED = /^ {3}\s*\S/;
const PLACEHOLDER = /^ {2}(?:Type your message|Press 'Esc' for NORMAL)/;
/** The input box stays open during a turn, and queues what is typed. These stand a few rows above it. */
const AT_WORK = /\(esc to cancel, \d|^\s*[⠀-⣿] |Executing Hook|^\s*Queued \(press/;
const STATUS_ROWS = 9;
/** Unless its user has turned that off, the window's title begins with a sign of what it is doing. */
const TITLE_AT_WORK = /^[✦⏲]/;
const TITLE_ASKING = /^✋/;

/** The row that opens the input box. The cursor is in that box unless a dialog or a running shell has the keys. */
function promptRow({ lines, cursor }: Screen): number | null {
  let row = cursor.y;
  while (CONTINUED.test(lines[row] ?? "")) row--;
  return cursor.x >= 3 && PROMPT.test(lines[row] ?? "") ? row : null;
}

function draftFrom({ lines, cursor }: Screen, top: number): string {
  const rest = lines.slice(top + 1);
  const end = rest.findIndex((row) => !CONTINUED.test(row));
  const rows = [lines[top] ?? "", ...(end < 0 ? rest : rest.slice(0, end))];
  const draft = rows.map((row) => row.slice(3).trimEnd()).join(" ");
  if (cursor.y === top && cursor.x === 3 && PLACEHOLDER.test(draft)) return "";
  // Without its placeholder the box is not empty, though its first line may be.
  return draft.trim() === "" ? "…" : draft;
}

export function sightOf(screen: Screen, title: string): Sight {
  const top = promptRow(screen);
  if (top === null || TITLE_ASKING.test(title)) return { draft: null };
  const status = screen.lines.slice(Math.max(0, top - STATUS_ROWS), top);
  const atWork = TITLE_AT_WORK.test(title) || status.some((row) => AT_WORK.test(row));
  return { draft: draftFrom(screen, top), obstacle: atWork ? busy("It is in a turn.") : undefined };
}
