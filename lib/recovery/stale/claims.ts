import type { Mention } from "../text/mentions";
import { affirmedAt, affirms } from "../text/wording";

/** What a text takes to be true of one ref. Null where it says nothing. */
export interface Claims {
  state: "open" | "done" | null;
  ci: "passing" | "failing" | null;
  review: "awaited" | "approved" | "changes-requested" | null;
  blocked: boolean;
  /** It says that the ref is assigned to, or was claimed by, the writer. */
  assigned: boolean;
  /** It says that the writer made it. */
  authored: boolean;
  reviewing: boolean;
}

/** "Get it merged" and "must be green" are wishes. */
const FACT = String.raw`(?<!\b(?:be|gets?|make|makes|turn|go|after|before|for)\s(?:\S{1,40}\s){0,3})`;
const fact = (words: string): RegExp => new RegExp(String.raw`\b(?=${words})${FACT}(?:${words})\b`, "i");

const STATE = {
  open: /\b(?:open(?:ed)?|draft|unmerged|in progress|in review|pending|await\w+|waiting|needs?|ready|working on|(?:not|n't)(?: yet| been)? (?:merged|closed|landed))\b/i,
  done: fact("merged|closed|landed|shipped"),
};
const CI = {
  passing: fact("green|passing|passe[sd]"),
  failing: fact("red|failing|fails|failed|timed out|times out|timing out"),
};
const REVIEW = {
  awaited:
    /\b(?:(?:await\w+|waiting (?:for|on)|needs?|ready for|up for|pending) (?:\S+ ){0,2}(?:review|approval)|in review)/i,
  approved: fact("approved"),
  "changes-requested": /\b(?:changes (?:were )?requested|(?:requested|asked for) changes)\b/i,
};

function lastSaid<Value extends string>(text: string, cues: Record<Value, RegExp>): Value | null {
  const said = Object.entries<RegExp>(cues).map(([value, cue]) => ({ value, at: affirmedAt(text, cue) }));
  const last = said.sort((a, b) => b.at - a.at)[0];
  return last && last.at >= 0 ? (last.value as Value) : null;
}

export function claimsOf(mentions: readonly Mention[]): Claims {
  const text = mentions.map(({ before, after }) => before + after).join(". ");
  // Sentences further on may be about other things, which matters most for "merged" and "open".
  const near = mentions.map(({ before, after }) => before + after.split(",", 2).join(",")).join(". ");
  const leading = mentions.map(({ before }) => before).join(". ");
  return {
    state: lastSaid(near, STATE),
    ci: lastSaid(text, CI),
    review: lastSaid(text, REVIEW),
    blocked: affirms(text, /\b(?:blocked|blocker|stuck)\b/i),
    assigned: affirms(
      near,
      /\b(?:assigned to me|is mine|I own|I(?:'ve| have)? claimed|I(?:'m| am) assigned)\b/i,
    ),
    authored: affirms(
      leading,
      /\b(?:my (?:\S+ ){0,2}(?:pr|pull request|fix|patch)|opened|pushed|submitted)\b/i,
    ),
    reviewing:
      affirms(leading, /\breview(?:ing)?(?: of)? (?:\S+ ){0,3}\S*(?:\. |$)/i) &&
      !/\b(?:for|awaiting|in) (?:a )?review/i.test(leading),
  };
}
