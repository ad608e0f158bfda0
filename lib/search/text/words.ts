import { fold } from "./fold";

/** A longer run of letters is a key or a hash, and its changes of case mean nothing. */
const MAX_IDENTIFIER = 64;
const HUMP = /[a-z0-9][A-Z]|[A-Z][A-Z][a-z]/g;
const REF = /(?:#|\b(?:pull|pulls|issues|PR|pr|[Ii]ssue|pr view|issue view)[ /])(\d{1,9})(?![0-9A-Za-z])/g;

const isUpper = (code: number): boolean => code >= 65 && code <= 90;
const isLower = (code: number): boolean => code >= 97 && code <= 122;

/** In folded text. */
export function isWordCode(code: number): boolean {
  return isLower(code) || isUpper(code) || (code >= 48 && code <= 57) || code > 127;
}

/** Whether a part of an identifier starts here: parse|Lane|State, HTTP|Server, utf8|Decode. */
export function isHump(folded: string, place: number): boolean {
  if (!isUpper(folded.charCodeAt(place))) return false;
  return !isUpper(folded.charCodeAt(place - 1)) || isLower(folded.charCodeAt(place + 1));
}

export function partsOf(word: string): string[] {
  const parts: string[] = [];
  let start = 0;
  for (let place = 1; place < word.length; place++) {
    if (!isHump(word, place)) continue;
    parts.push(word.slice(start, place));
    start = place;
  }
  parts.push(word.slice(start));
  return parts;
}

function identifierParts(folded: string): string {
  const seen = new Set<string>();
  let parts = "";
  HUMP.lastIndex = 0;
  while (HUMP.test(folded)) {
    let start = HUMP.lastIndex - 2;
    let end = HUMP.lastIndex;
    while (isWordCode(folded.charCodeAt(start - 1))) start--;
    while (isWordCode(folded.charCodeAt(end))) end++;
    HUMP.lastIndex = end;
    if (end - start > MAX_IDENTIFIER) continue;
    const word = folded.slice(start, end);
    if (seen.has(word)) continue;
    seen.add(word);
    parts += ` ${partsOf(word).join(" ")}`;
  }
  return parts;
}

/** Each mention of an issue or pull request, with the number as its first group. */
export function refsIn(folded: string): IterableIterator<RegExpExecArray> {
  return folded.matchAll(REF);
}

/** FNV-1a, as a signed 32-bit number. */
export function digestOf(text: string): number {
  let digest = 0x811c9dc5 | 0;
  for (let place = 0; place < text.length; place++)
    digest = Math.imul(digest ^ text.charCodeAt(place), 0x01000193);
  return digest;
}

/** A word that no text folds to, by which the index can narrow a search. A match is always checked again. */
export function facet(
  name: "ref" | "session" | "shelf" | "project" | "part" | "tool",
  value: string,
): string {
  return `§${(digestOf(`${name}:${value.toLowerCase()}`) >>> 0).toString(36)}`;
}

/** What the index is given: the text with its identifiers whole, then their parts, then its refs. */
export function indexedWords(text: string): string {
  const folded = fold(text);
  let extra = identifierParts(folded);
  REF.lastIndex = 0;
  for (let ref = REF.exec(folded); ref; ref = REF.exec(folded)) extra += ` ${facet("ref", ref[1] ?? "")}`;
  return folded + extra;
}
