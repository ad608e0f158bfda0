import { termOf } from "../anchors";
import { entry, type Rank } from "../brief/entry";
import { BY_HAND, type Result } from "../check";
import type { Anchor, Turn } from "../evidence";
import { isNotification } from "../shown-turns";
import type { Situation } from "../situation";
import { excerpt, weighDecision } from "../text/excerpt";
import { inline, list, word } from "../text/quote";
import { clock } from "../text/time";

const GIST = 480;
const RANKS: readonly Rank[] = ["essential", "useful"];

function gistOf(memory: Turn, anchors: readonly Anchor[]): string {
  const { prompt, thought, response } = memory;
  const terms = anchors.map((anchor) => termOf(anchor).toLowerCase());
  const weigh = (sentence: string): number =>
    Number(terms.some((term) => sentence.toLowerCase().includes(term))) + weighDecision(sentence);
  const said = `${thought}\n${response}`.trim();
  const asked = isNotification(memory) || !prompt ? "" : `Asked ${inline(prompt, said ? 120 : GIST)} `;
  return (said ? `${asked}Said ${inline(excerpt(said, GIST, weigh), GIST + 60)}` : asked).trim();
}

function modeOf(retrieval: Situation["retrieval"]): string {
  const { retrievalMode = "lexical", fallbackReason = "" } = retrieval ?? {};
  const [cause = ""] = fallbackReason.split(/\.(?: |$)/);
  return cause
    ? `${retrievalMode}, as ${cause.replace(/^[A-Z](?![A-Z])/, (initial) => initial.toLowerCase())}`
    : retrievalMode;
}

export function checkSemantic({
  anchors,
  recalled,
  retrieval,
  faults,
  firstTurn,
  unsaid,
  now,
}: Situation): Result {
  if (anchors.length === 0) {
    return faults.recency
      ? {
          status: "skipped",
          summary: "not run, as the last turns could not be read",
          remedy: BY_HAND.semantic,
        }
      : { status: "empty", summary: "miss: the record names nothing to search by" };
  }
  const searched = list(
    anchors.map(({ text }) => word(text)),
    4,
  );
  if (recalled.length === 0)
    return { status: "empty", summary: `miss: nothing earlier on ${searched} (${modeOf(retrieval)})` };
  const told = (memory: Turn): string =>
    `${word(`@${memory.author}`)}, ${clock(memory.at, now)}: ${gistOf(memory, anchors)}`;
  return {
    status: "ok",
    summary: `${recalled.map(({ id }) => word(id)).join(", ")} (searched by ${searched}; ${modeOf(retrieval)})`,
    findings: recalled.map(told),
    entries: recalled
      .map((memory) => ({
        ...memory,
        prompt: memory.id === firstTurn?.id ? "" : unsaid(memory.prompt),
        response: unsaid(memory.response),
      }))
      .filter(({ prompt, thought, response }) => prompt || thought || response)
      .map((memory, place) => entry("decisions", RANKS[place] ?? "detail", `- ${told(memory)}`)),
  };
}
