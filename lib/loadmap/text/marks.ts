import { fingerprint } from "@/lib/harnesses/seen-ids";

const OPENING = 60;

/** A hash of each paragraph's opening, by which a file is found in a transcript that has its text but not its path. */
export function marksOf(text: string, max: number): number[] {
  return text
    .replaceAll("\r", "")
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.trim().slice(0, OPENING))
    .filter(Boolean)
    .slice(0, max)
    .map((opening) => fingerprint(opening));
}
