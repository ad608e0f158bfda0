import { plural } from "@/lib/core/text";
import { type Entry, entry, type Rank } from "../brief/entry";
import type { Result } from "../check";
import { claimEntries } from "../claimed";
import type { Turn } from "../evidence";
import { isNotification, shownTurns } from "../shown-turns";
import type { Situation } from "../situation";
import { bothEnds, excerpt, tail, weighDecision } from "../text/excerpt";
import { distinct } from "../text/mentions";
import { inline, list, word } from "../text/quote";
import { ago, clock } from "../text/time";

/** By age, in characters. The older turns only have to show the order of the work. */
const SIZES: readonly (readonly [Rank, number])[][] = [
  [
    ["essential", 240],
    ["useful", 1200],
  ],
  [["useful", 400]],
  [["useful", 300]],
];

const CLIPPED_END: (typeof SIZES)[number] = [
  ["essential", 200],
  ["useful", 600],
];

/** Of a long text, more than any excerpt of it takes. */
const READ = 4000;

type Told = Turn & { askedBelow?: boolean };

function relative(path: string, dir: string | undefined): string {
  return dir && path.startsWith(dir) && /[/\\]/.test(path.charAt(dir.length))
    ? path.slice(dir.length + 1)
    : path;
}

/** The turn without what the snapshot says of it. Null when nothing is left to tell. */
function besideSnapshot(turn: Turn, { snapshot, unsaid }: Situation): Told | null {
  if (!snapshot || turn.noted) return turn;
  const prompt = isNotification(turn) ? turn.prompt : unsaid(bothEnds(turn.prompt, READ));
  const response = unsaid(tail(turn.response, READ));
  if (!prompt && !response) return null;
  const thought = turn.response ? "" : turn.thought;
  return { ...turn, prompt, response, thought, askedBelow: !prompt && turn.prompt.trim() !== "" };
}

function askedOf(turn: Told, size: number): string {
  if (turn.askedBelow) return "in your last messages below";
  if (isNotification(turn)) return "woken by a notification";
  return turn.prompt.trim()
    ? `asked ${inline(bothEnds(turn.prompt, size), size + 20)}`
    : "no prompt on record";
}

function tell(turn: Told, size: number, { checkout, now }: Situation): string {
  const quoted = (label: string, text: string): string[] =>
    text.trim() ? [`  ${label}: ${inline(text, size + 80)}`] : [];
  const notes = [turn.open && "still open", turn.earlierSession && "in an earlier session"].filter(Boolean);
  const files = turn.files.map((path) => word(relative(path, checkout?.dir)));
  // A note is written to be recalled. A transcript's turn is a running commentary that ends with its outcome.
  const said = turn.noted
    ? [
        ...quoted("You thought", excerpt(turn.thought, size, weighDecision)),
        ...quoted("You noted", excerpt(turn.response, size, weighDecision)),
      ]
    : quoted(turn.response ? "You said" : "You thought", tail(turn.response || turn.thought, size));
  return [
    `- ${[clock(turn.at, now), ...notes, askedOf(turn, Math.round(size * 0.7))].join(", ")}`,
    ...said,
    ...(files.length > 0 ? [`  Edited: ${list(files, size > 400 ? 10 : 3)}`] : []),
  ].join("\n");
}

function entriesOf(shown: readonly Turn[], situation: Situation): Entry[] {
  const { firstTurn, turns, now } = situation;
  const told = shown.map((turn) => besideSnapshot(turn, situation));
  const entries = told.flatMap((turn, age): Entry[] => {
    // The snapshot clips a long reply, and its end may be what the last request answers.
    const sizes = (turn?.askedBelow && age > 0 && age < 4 ? CLIPPED_END : SIZES[age]) ?? [["detail", 200]];
    return turn
      ? [
          {
            section: "turns",
            forms: sizes.map(([rank, size]) => ({ rank, text: tell(turn, size, situation) })),
          },
        ]
      : [];
  });
  const edited = distinct(shown.flatMap(({ files }, age) => (told[age] ? [] : files)));
  if (edited.length > 0) {
    const files = edited.map((path) => word(relative(path, situation.checkout?.dir)));
    entries.push(entry("turns", "essential", `- Edited during your last messages: ${list(files, 10)}`));
  }
  const first =
    firstTurn && !shown.some(({ id }) => id === firstTurn.id) ? besideSnapshot(firstTurn, situation) : null;
  if (first?.prompt) {
    entries.push(
      entry("turns", "essential", `- The session began at ${clock(first.at, now)}, ${askedOf(first, 400)}`),
    );
  }
  const isCut = turns.length > shown.length || entries.some(({ forms }) => forms.at(-1)?.text.includes("…"));
  return isCut && entries.length > 0
    ? [...entries, entry("turns", "essential", "These are excerpts: query_recent_turns has more.")]
    : entries;
}

export function checkRecency(situation: Situation): Result {
  const { turns, lane, now } = situation;
  const [last] = turns;
  const where = lane && [lane.ref, lane.branch && `branch ${word(lane.branch)}`].filter(Boolean).join(", ");
  const claimed = claimEntries(situation);
  if (!last) {
    return {
      status: "empty",
      summary: `no turns on record${where ? `; last lane: ${where}` : ""}`,
      entries: claimed,
    };
  }
  const shown = shownTurns(turns);
  const action = `${last.open ? "the open one began" : "the last began"} ${ago(last.at, now)}, ${askedOf(last, 80)}`;
  return {
    status: "ok",
    summary: `${where ? `last lane: ${where}` : "no lane named"}; ${plural(turns.length, "turn")} read; ${action}`,
    findings: shown.map((turn) => `${clock(turn.at, now)}, ${askedOf(turn, 140)}`),
    entries: [...entriesOf(shown, situation), ...claimed],
  };
}
