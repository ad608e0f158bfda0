import type { Needle } from "@/lib/db/search/types";

export const MAX_NEEDLES = 32;
/** The longest phrase that PostgreSQL's index is sure to hold in one piece. */
const MAX_PHRASE_WORDS = 16;
const MIN_SENTENCE_WORDS = 4;

const INDEXED = String.raw`a-z0-9\u00df-\u00f6\u00f8-\u02af\u0386\u0388-\u052f\u1e00-\u1ffc`;
const WORD = new RegExp(`[${INDEXED}]+`, "gu");
const UNINDEXED_RUN = new RegExp(String.raw`(?:(?![${INDEXED}])[\p{L}\p{M}])+`, "giu");

const STOP_WORDS = new Set(
  `a about an and are as at be been but by can did do does for from had has have how i if in into is it its me my
  of on or our should so that the their them then there these they this to us was we were what when where which who
  why will with would you your`.split(/\s+/),
);

const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

/** Lower case, and Latin letters without their accents, as the index holds them. */
export function fold(text: string): string {
  return text
    .normalize("NFD")
    .replace(/([a-z])[\u0300-\u036f]+/gi, "$1")
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("ς", "σ");
}

export function wordsOf(text: string): string[] {
  return fold(text).match(WORD) ?? [];
}

function unindexedWords(term: string): string[] {
  return unindexedRunsOf(term).flatMap((run) => [...segmenter.segment(run)].map(({ segment }) => segment));
}

/** The runs of a text in scripts that `wordsOf` leaves out. */
export function unindexedRunsOf(text: string): string[] {
  return text.normalize("NFC").match(UNINDEXED_RUN) ?? [];
}

function needlesOfTerm(term: string): Needle[] {
  const phrases = term
    .normalize("NFC")
    .replace(/(?<=[a-z])\p{M}+/giu, "")
    .split(UNINDEXED_RUN)
    .map(wordsOf);
  return [
    ...phrases
      .filter((words) => words.length > 0)
      .map((words) => ({ words: words.slice(-MAX_PHRASE_WORDS) })),
    ...unindexedWords(term)
      .filter((word) => /\p{L}/u.test(word))
      .map((substring) => ({ substring })),
  ];
}

/** Each term is a phrase. Only letters and digits survive, so no term can be a database's query syntax. */
export function needlesOf(terms: readonly string[]): Needle[] {
  const distinct = new Map(terms.flatMap(needlesOfTerm).map((needle) => [JSON.stringify(needle), needle]));
  return [...distinct.values()].slice(0, MAX_NEEDLES);
}

/** A path is often written by its file's name alone, and a ref by its number. */
function withShortForm(term: string): string[] {
  const short = /[^/\\#][/\\#]([^/\\#]+\.\w+|\d+)$/.exec(term)?.[1];
  return short ? [term, short] : [term];
}

/** As against a look-up of a name or a phrase, for which only memories that hold it will do. */
export function isSentence(query: string): boolean {
  return !/["“]/.test(query) && query.trim().split(/\s+/).length >= MIN_SENTENCE_WORDS;
}

/** Splits a question into terms. Text in double quotes stays one, and so does a path or a ref. */
export function termsOf(query: string): string[] {
  const terms = [...query.matchAll(/["“]([^"“”]+)["”]|[^\s,;|"“”()]+/g)].flatMap(([term, quoted]) =>
    quoted ? [quoted] : withShortForm(term.replace(/['’]s$|[.:!?`']{1,4}$/, "")),
  );
  const telling = terms.filter((term) => !STOP_WORDS.has(term.toLowerCase()));
  return needlesOf(telling).length > 0 ? telling : terms;
}
