import { z } from "zod";
import { clip, oneLine, storable } from "@/lib/core/text";
import { redactText } from "@/lib/transcripts/redact";

/** Redacted before it is clipped, since half a secret is no longer recognised. */
function cleanText(text: string, max: number): string {
  return clip(redactText(storable(text)), max);
}

export function cleanLine(text: string, max: number = 300): string {
  return oneLine(cleanText(text, max));
}

function prose(max: number): z.ZodType<string> {
  return z
    .string()
    .catch("")
    .transform((text) => cleanText(text, max));
}

// GitHub's answers are parsed through these, so that nothing reaches the cache uncleaned.
export const line = z.string().transform((text) => cleanLine(text));
export const bodyText = prose(8000);
export const commentText = prose(2000);
export const fileText = prose(40_000);
export const word = line.transform((text) => text.toLowerCase());
export const moment = z.iso.datetime({ offset: true }).nullable().catch(null);
export const itemNumber = z.int().positive();
/** Pages draw it as a link. */
export const webUrl = line.pipe(z.url({ protocol: /^https?$/ })).catch("");
/** Null for a deleted account. */
export const login = orNull(z.object({ login: line }).transform((user) => user.login));

/** Null stands for whatever is missing, refused or malformed. */
export function orNull<T>(schema: z.ZodType<T>): z.ZodType<T | null> {
  return schema.nullable().catch(null);
}

export function present<T>(items: readonly (T | null)[] | undefined): T[] {
  return (items ?? []).filter((item) => item !== null);
}
