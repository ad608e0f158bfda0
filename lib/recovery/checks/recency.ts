import { plural } from "@/lib/core/text";
import { SHOWN_TURNS } from "../anchors";
import type { Entry, Rank } from "../brief/entry";
import type { Result } from "../check";
import type { Turn } from "../evidence";
import type { Situation } from "../situation";
import { excerpt, inline, list, word } from "../text/quote";
import { ago, clock } from "../text/time";
import { weighDecision } from "../text/weights";
import { sentencesOf } from "../text/wording";

function relative(path: string, dir: string | undefined): string {
  return dir && path.startsWith(dir) && /[/\\]/.test(path.charAt(dir.length))
    ? path.slice(dir.length + 1)
    : path;
}

/** A turn in progress is a running commentary, of which the end is the present. */
function gistOfReply({ response, open }: Turn, size: number): string {
  const closing = new Set(sentencesOf(response.slice(-size)).slice(open ? -4 : -1));
  return excerpt(response, size, (sentence) => (closing.has(sentence) ? 2 : weighDecision(sentence)));
}

function tell(turn: Turn, size: number, { checkout, now }: Situation): string {
  const quoted = (label: string, text: string): string[] =>
    text.trim() ? [`  ${label}: ${inline(text, size + 80)}`] : [];
  const notes = [turn.open && "not finished", turn.earlierSession && "an earlier session"].filter(Boolean);
  const files = turn.files.map((path) => word(relative(path, checkout?.dir)));
  return [
    `- ${[clock(turn.at, now), ...notes].join(", ")}`,
    ...quoted("Asked", excerpt(turn.prompt, size, weighDecision)),
    ...quoted("You thought", excerpt(turn.thought, size / 2, weighDecision)),
    ...quoted(turn.open ? "You said so far" : "You replied", gistOfReply(turn, size)),
    ...(files.length > 0 ? [`  Edited: ${list(files, size > 300 ? 8 : 3)}`] : []),
  ].join("\n");
}

/** The newest turn gets the most room. The older ones only have to show the order of the work. */
function entryOf(turn: Turn, age: number, situation: Situation): Entry {
  const sizes: [Rank, number][] =
    age === 0
      ? [
          ["essential", 200],
          ["useful", 700],
        ]
      : [[age < 3 ? "useful" : "detail", age < 3 ? 280 : 160]];
  return {
    section: "turns",
    forms: sizes.map(([rank, size]) => ({ rank, text: tell(turn, size, situation) })),
  };
}

export function checkRecency(situation: Situation): Result {
  const { turns, lane, now } = situation;
  const [last] = turns;
  const where = lane && [lane.ref, lane.branch && `branch ${word(lane.branch)}`].filter(Boolean).join(", ");
  if (!last) return { status: "empty", summary: `no turns on record${where ? `; last lane: ${where}` : ""}` };
  const shown = turns.slice(0, SHOWN_TURNS);
  const action = `${last.open ? "unfinished" : "last"} turn ${ago(last.at, now)}: ${inline(last.prompt || last.response, 70)}`;
  return {
    status: "ok",
    summary: `${where ? `last lane: ${where}` : "no issue, pull request or branch named"}; ${plural(turns.length, "turn")} read; ${action}`,
    findings: shown.map((turn) => `${clock(turn.at, now)}: ${inline(turn.prompt || turn.response, 140)}`),
    entries: shown.map((turn, age) => entryOf(turn, age, situation)),
  };
}
