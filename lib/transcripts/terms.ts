export const MAX_FIND_LENGTH = 500;

/** Lower case without accents, and as long as the text was, so that a match's place holds in the original. */
function folded(text: string): string {
  return text
    .replace(/[\u00c0-\u024f\u1e00-\u1eff]/g, (letter) => letter.normalize("NFD").charAt(0))
    .toLowerCase();
}

/** What to find: each word, or each phrase between double quotes. Nothing else has a meaning. */
export function termsOf(query: string): string[] {
  const terms = folded(query)
    .split('"')
    .flatMap((part, place) => (place % 2 ? part.trim() : part.split(/\s+/)));
  return [...new Set(terms.filter(Boolean))];
}

export function hasTerms(text: string, terms: readonly string[]): boolean {
  const haystack = folded(text);
  return terms.every((term) => haystack.includes(term));
}

/** Where each term stands, up to `max` places for each, in the order of the text. */
export function placesOf(
  text: string,
  terms: readonly string[],
  max: number,
): [start: number, end: number][] {
  const haystack = folded(text);
  const places = terms.flatMap((term) => {
    const found: [number, number][] = [];
    for (
      let at = haystack.indexOf(term);
      at !== -1 && found.length < max;
      at = haystack.indexOf(term, at + term.length)
    )
      found.push([at, at + term.length]);
    return found;
  });
  return places.sort(([a], [b]) => a - b);
}
