import { hash, randomBytes } from "node:crypto";
import { z } from "zod";
import { REDACTED } from "@/lib/transcripts/redact/patterns";

/** Recognises a string without holding it. */
export const fingerprintSchema = z.object({
  length: z.int(),
  tail: z.int(),
  salt: z.string(),
  digest: z.string(),
});
export type Fingerprint = z.infer<typeof fingerprintSchema>;

/** As many characters as `roll` remembers. */
export const SHORTEST_STRING = 6;

/** Sixteen bits of the last six characters: enough to pass over nearly every place, too few to give them away. */
function roll(before: number, code: number): number {
  return ((before << 3) + (Math.imul(code, 0x9e3779b1) >>> 16)) & 0xffff;
}

export function fingerprintOf(text: string): Fingerprint {
  let tail = 0;
  for (let at = 0; at < text.length; at++) tail = roll(tail, text.charCodeAt(at));
  const salt = randomBytes(12).toString("base64url");
  return { length: text.length, tail, salt, digest: hash("sha256", salt + text) };
}

export function isFingerprintOf(text: string, { salt, digest }: Fingerprint): boolean {
  return hash("sha256", salt + text) === digest;
}

/** One pass, however many strings there are. */
export function fingerprintRedactor(prints: readonly Fingerprint[]): (text: string) => string {
  const longestFirst = prints.toSorted((a, b) => b.length - a.length);
  const tails = new Uint8Array(0x10000);
  for (const { tail } of prints) tails[tail] = 1;
  const endingAt = (text: string, end: number, tail: number): Fingerprint | undefined =>
    longestFirst.find(
      (print) =>
        print.tail === tail &&
        print.length <= end &&
        isFingerprintOf(text.slice(end - print.length, end), print),
    );
  return (text) => {
    let result = "";
    let copied = 0;
    for (let at = 0, tail = 0; at < text.length; at++) {
      tail = roll(tail, text.charCodeAt(at));
      const found = tails[tail] === 1 && endingAt(text, at + 1, tail);
      if (!found) continue;
      const start = at + 1 - found.length;
      if (start >= copied) result += text.slice(copied, start) + REDACTED;
      copied = at + 1;
    }
    return result + text.slice(copied);
  };
}
