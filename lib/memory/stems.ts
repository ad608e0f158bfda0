import { stemmer } from "stemmer";
import { wordsOf } from "./query";

const MAX_REMEMBERED = 50_000;
const MAX_STEMMED_LENGTH = 40;

const remembered = new Map<string, string>();

/** Porter's stem, as in both databases' indexes. */
export function stemOf(word: string): string {
  if (word.length > MAX_STEMMED_LENGTH) return word;
  let stem = remembered.get(word);
  if (stem === undefined) {
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    stem = stemmer(word);
    remembered.set(word, stem);
  }
  return stem;
}

export function stemsOf(text: string): string[] {
  return wordsOf(text).map(stemOf);
}
