import { withoutCodeSpans } from "../text/lines";

/** A line without what is quoted or marked up in it. */
function ownWords(line: string): string {
  if (/^\s*>/.test(line)) return "";
  return withoutCodeSpans(line)
    .replace(/"[^"]*"|“[^“”]*”/g, "…")
    .replace(/\]\([^)\]]*\)/g, "]")
    .replace(/\*+|\b_+|(?<!_)_+\b/g, "");
}

const AT_START = [
  String.raw`(?:at|on|upon|after) (?:the |every |each |any )?(?:session[ -])?(?:start(?:-?up)?|boot)(?![\w-])(?! of (?!(?:a|any|the|every|each|new| )+(?:session|conversation|task|chat)))`,
  "(?:start|beginning) of (?:every|each|any|a) (?:new )?(?:session|conversation|task|chat)",
  "(?:every|each) (?:new )?(?:session|start)",
  "before (?:doing )?(?:anything|any work|(?:any|every|each|your first|the first) (?:task|reply|answer))",
  String.raw`before (?:you )?(?:start|begin)(?:n?ing)?(?: (?:any )?work)?\s*(?:$|[.,:;!)])`,
].join("|");
const READS = String.raw`(?<!\b(?:is|are|was|were|(?:can|may|will|not) be|(?:fails?|failed|slow|unable) to|gets?|we|it|they|which|that) (?:always )?)\b(?:re-?)?(?:read|load|open|consult)(?![\w-])`;
const READ_AT_START = new RegExp(
  `${READS}.{0,120}\\b(?:${AT_START})|\\b(?:${AT_START})[^.;]{0,60}${READS}`,
  "i",
);
const READ_ALWAYS = new RegExp(
  `\\b(?:always|must)[ -](?:re-?)?(?:read|load)\\b(?!-)|\\brequired reading\\b|${READS}(?: \\S+){0,2} first\\b(?! [a-z])`,
  "i",
);
/** "Always read this before a release" is a route like any other. */
const CONDITION = /\b(?:when(?:ever)?|if|before|after|while|for|from)\b/i;
const START_HEADING = new RegExp(`^#+\\s*(?:${AT_START}|session start|start here)\\W*$`, "i");

export function saysReadAtStart(line: string): boolean {
  const words = ownWords(line);
  if (START_HEADING.test(words) || READ_AT_START.test(words)) return true;
  const found = READ_ALWAYS.exec(words);
  return (
    found !== null &&
    !CONDITION.test(words) &&
    !/\b(?:is|are|we|it|they) $/i.test(words.slice(0, found.index))
  );
}

const CLAUSE = /[.!?:;]\s+|\s[-–—]+\s|—/;
const LEAD = /^[^\p{L}]*(?:(?:important|note|please|and|but|so)\W+)*/iu;
const ORDER =
  /^(?:(?:you|agents?|claude|codex) (?:must |should )?|we must |must )?(?:always|never|do not ever|don't ever)\s+([a-z]+|…)/i;
const MUST =
  /\bmust (?:always|never)\b|\bunder no circumstances\b|\b(?:rule|this) always applies\b|^\W*always applies\W*$/i;
/** What follows "always" or "never" in a statement, as against an order. */
const NO_ORDER =
  /^(?:[a-z]{2,}[^e]ed|[a-z]{3,}ing|[a-z]+[^su]s|mind|been|seen|got|had|was|were|did|found|ran|saw|an?|the|on|in|true|false|null|green|empty|again)$/i;
const LOCAL =
  /\b(?:here|th(?:is|ese) (?:folder|director(?:y|ies)|package|module|crate|app|service|files?|subtree))\b/i;

export function statesAlwaysRule(line: string): boolean {
  if (!/always|never|ever |circumstances/i.test(line)) return false;
  return ownWords(line)
    .split(CLAUSE)
    .some((clause) => {
      const verb = ORDER.exec(clause.replace(LEAD, ""))?.[1];
      return MUST.test(clause) || (verb !== undefined && !NO_ORDER.test(verb));
    });
}

/** A rule that is about its own folder is where it belongs. */
export function isAboutItsFolder(line: string): boolean {
  return LOCAL.test(line);
}

const FIRST_PERSON =
  /(?<!\b(?:[Pp]hase|[Pp]art|[Tt]ype|[Cc]lass|[Ss]tage|[Aa]ppendix) |[\w/-])I(?:['’](?:m|ve|d|ll)\b| [a-z])|(?<![\w/.-])[Mm]y [a-z]/;

export function isFirstPerson(line: string): boolean {
  return FIRST_PERSON.test(ownWords(line));
}
