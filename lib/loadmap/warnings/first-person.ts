import type { MappedFile, Warning } from "../model";

export type Byline = NonNullable<MappedFile["byline"]>;

/** `otherAuthor` gives the name of a note's author, or null when that is the reader or is not known. */
export function firstPersonWarnings(
  files: readonly MappedFile[],
  otherAuthor: (byline: Byline) => string | null,
): Warning[] {
  return files.flatMap(({ path, label, byline }): Warning[] => {
    const author = byline && otherAuthor(byline);
    if (!byline || !author) return [];
    const message = `${label} was written by ${author} in the first person. Another seat that reads it may take that "I" for itself.`;
    const fix = `Rewrite it in the third person, naming ${author}.`;
    return [{ code: "first-person", path, line: byline.line, quote: byline.quote, message, fix }];
  });
}
