import { wordsIn } from "@/lib/db/search/entries";
import type { Phrase, Wanted } from "@/lib/db/search/matches";
import { fold, UNSPACED } from "./fold";
import { facet, partsOf } from "./words";

const MAX_TERMS = 16;
const MAX_PHRASE_WORDS = 32;
/** A shorter beginning would stand for too much of the index. */
const MIN_PREFIX = 3;
/** Unspaced text up to this length is taken for one word. */
const MAX_UNSPACED_WORD = 4;

const STOP_WORDS = new Set(
  "a about an and are as at be did do does for how i in is it of on or the to was we were what when where which who why with".split(
    " ",
  ),
);
const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

export interface Term {
  /** As typed but folded, in lower case. A text that holds exactly this ranks higher. */
  literal: string;
  /** Any of these will do. The first is the one typed. */
  forms: Phrase[];
  /** An issue's or pull request's number, which then stands in for the forms. */
  ref?: string;
}

export interface Query {
  /** All must occur. */
  terms: Term[];
  /** Every word in the order typed. */
  whole: Phrase;
  /** It has quotes or a ref, so something only alike in meaning is not what was asked for. */
  exact: boolean;
}

/** English endings, guessed. A guess that is no word finds nothing. */
function inflections(word: string): string[] {
  if (!/^[a-z]{4,20}$/.test(word)) return [];
  const verb = /^(.{4,})(?:ed|ing)$/.exec(word)?.[1];
  const singular = word.replace(/ie[sd]$/, "y").replace(/(?<=ss|x|ch|sh)es$|(?<=[^sui])s$/, "");
  const bases = verb && singular === word ? [verb, `${verb}e`] : [singular];
  const forms = bases.flatMap((base) => {
    const stem = base.replace(/e$/, "");
    if (/[^aeiou]y$/.test(base))
      return [base, `${base.slice(0, -1)}ies`, `${base.slice(0, -1)}ied`, `${base}ing`];
    return [base, `${base}${/(?:s|x|ch|sh)$/.test(base) ? "es" : "s"}`, `${stem}ed`, `${stem}ing`];
  });
  return [...new Set(forms)].filter((form) => form !== word);
}

function termOf(text: string, { quoted, open }: { quoted: boolean; open: boolean }): Term[] {
  const folded = fold(text).trim();
  const words = wordsIn(folded).slice(0, MAX_PHRASE_WORDS);
  const [word] = words;
  if (word === undefined) return [];
  const literal = folded.toLowerCase().replace(/^[(`']+|[*,.:;!?)`']{1,4}$/g, "");
  const ref = /^(?:[\w.-]+\/)?[\w.-]*#(\d{1,9})$/.exec(literal)?.[1];
  if (ref) return [{ literal, forms: [], ref }];

  const phrase = (list: string[]): Phrase => ({
    words: list,
    prefix: (open || folded.endsWith("*")) && (list.at(-1)?.length ?? 0) >= MIN_PREFIX,
  });
  const forms = [phrase(words)];
  if (words.length === 1 && !quoted) {
    const parts = partsOf(/[A-Za-z0-9\x80-\uffff]+/.exec(folded)?.[0] ?? "").map((part) =>
      part.toLowerCase(),
    );
    if (parts.length === 1) forms.push(...inflections(word).map((form) => ({ words: [form] })));
    else if (parts.length <= MAX_PHRASE_WORDS) forms.push(phrase(parts));
  }
  return [{ literal, forms }];
}

/** A sentence in a script without spaces is split into its words. */
function unspacedWords(text: string): string[] {
  if (text.length <= MAX_UNSPACED_WORD || !UNSPACED.test(text) || /[/\\#._]/.test(text)) return [text];
  return [...segmenter.segment(text)].map(({ segment }) => segment);
}

/** Any text is a query: signs only separate words. With `partial`, the last word may go on. */
export function parseQuery(typed: string, partial: boolean = false): Query {
  const pieces = [...typed.toWellFormed().matchAll(/["“”]([^"“”]*)["“”]?|[^\s"“”]+/g)].flatMap(
    ([piece, inner]) =>
      inner === undefined
        ? unspacedWords(piece).map((text) => ({ text, quoted: false }))
        : [{ text: inner, quoted: true }],
  );
  const read = (list: typeof pieces): Term[] =>
    list.flatMap((piece) =>
      termOf(piece.text, { quoted: piece.quoted, open: partial && piece === pieces.at(-1) }),
    );
  const telling = read(pieces.filter(({ text, quoted }) => quoted || !STOP_WORDS.has(text.toLowerCase())));
  const all = telling.length > 0 ? telling : read(pieces);
  const terms = [...new Map(all.map((term) => [term.literal, term])).values()].slice(0, MAX_TERMS);
  return {
    terms,
    whole: { words: wordsIn(fold(typed)).slice(0, MAX_PHRASE_WORDS) },
    exact: pieces.some(({ quoted }) => quoted) || terms.some(({ ref }) => ref),
  };
}

export function wantedBy({ terms }: Query): Wanted {
  return terms.map(({ ref, forms }) => (ref ? [{ words: [facet("ref", ref)] }] : forms));
}
