const fold = (text: string): string => text.normalize().toLowerCase();

/** The test behind every filter field: each of the words occurs in the text, in any order and any case. */
export function hasWords(text: string, words: string): boolean {
  const folded = fold(text);
  return fold(words)
    .split(/\s+/)
    .every((word) => folded.includes(word));
}
