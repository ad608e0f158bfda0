import type { RE2JS } from "re2js";
import { messageOf, WatchbillError } from "@/lib/core/errors";
import { clip } from "@/lib/core/text";
import { REDACTED } from "@/lib/transcripts/redact/patterns";

const MAX_PROGRAM = 2000;
const ORDINARY_TEXT = "The tests pass now, so I will open the pull request.";

/** RE2 does not backtrack, so no pattern can run away. It is loaded only by those who have patterns. */
async function compile(pattern: string): Promise<RE2JS> {
  const { RE2JS } = await import("re2js");
  return RE2JS.compile(pattern, RE2JS.MULTILINE);
}

function replaceMatches(compiled: RE2JS, text: string): string {
  if (!compiled.test(text)) return text;
  const matcher = compiled.matcher(text);
  let result = "";
  let copied = 0;
  while (matcher.find()) {
    if (matcher.end() === matcher.start()) continue;
    result += text.slice(copied, matcher.start()) + REDACTED;
    copied = matcher.end();
  }
  return result + text.slice(copied);
}

/** What is redacted already is passed over, so a second pass changes nothing. */
export async function patternRedactor(patterns: readonly string[]): Promise<(text: string) => string> {
  const programs = await Promise.all(patterns.map(compile));
  return (text) =>
    programs.reduce(
      (rest, program) =>
        rest
          .split(REDACTED)
          .map((piece) => replaceMatches(program, piece))
          .join(REDACTED),
      text,
    );
}

export async function requireUsablePattern(pattern: string): Promise<void> {
  const refusal = (why: string): WatchbillError =>
    new WatchbillError("invalid_input", `The pattern ${clip(pattern, 60)} ${why}`);
  const compiled = await compile(pattern).catch((error: unknown) => {
    const fault = messageOf(error).replace(/^error parsing regexp: /, "");
    throw refusal(
      `cannot be read: ${clip(fault, 200)}. The syntax is RE2's, without lookaround or backreferences.`,
    );
  });
  if (compiled.programSize() > MAX_PROGRAM)
    throw refusal("is too large. Lower its counts, or use + instead.");
  const matcher = compiled.matcher(ORDINARY_TEXT);
  const matchesHere = matcher.find();
  if (compiled.test("") || (matchesHere && matcher.end() === matcher.start())) {
    throw refusal("matches the empty string. Make some part of it required.");
  }
  if (matchesHere) throw refusal(`would redact ordinary text, such as "${ORDINARY_TEXT}" Make it narrower.`);
}
