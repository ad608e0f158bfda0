import type { Entry, Form } from "../brief/entry";
import { BY_HAND, type Result } from "../check";
import { type Direction, directionOf } from "../direction";
import type { Situation } from "../situation";
import { excerpt } from "../text/excerpt";
import { block, line, word } from "../text/quote";
import { sharedKeywords } from "../text/wording";

type File = Direction["files"][number];

const RULE =
  /\b(?:must|never|do not|don't|no longer|will not|won't|non-goals?|out of scope|deprecat\w+|dropp\w+|frozen)\b/i;
/** A harness loads these itself, so they are quoted only when they have changed. */
const AGENT_RULES = /(?:AGENTS|CLAUDE)\.md$/i;

function describe({ path, origin, changed }: File, since: string): string {
  return `${word(path)} in ${origin}${changed === null ? "" : `, ${changed ? "changed" : "unchanged"} since ${since}`}`;
}

function entryOf(file: File, since: string, keywords: ReadonlySet<string>): Entry {
  const named = `- ${describe(file, since)}`;
  const weigh = (sentence: string): number =>
    sharedKeywords(sentence, keywords) + Number(RULE.test(sentence));
  const forms: Form[] = [{ rank: "useful", text: named }];
  if (file.text.trim() && (file.changed || !AGENT_RULES.test(file.path))) {
    const text = `${named}:\n${block(excerpt(file.text, file.changed ? 1200 : 700, weigh))}`;
    forms.push({ rank: file.changed ? "useful" : "detail", text });
  }
  return { section: "direction", forms };
}

export function checkDirection(situation: Situation): Result {
  const { files, since, failure, looked } = directionOf(situation);
  const found = {
    findings: files.map((file) => describe(file, since.replace("your", "the"))),
    entries: files.map((file) => entryOf(file, since, situation.work.keywords)),
  };
  if (failure) {
    const summary = `could not be read: ${line(failure.message, 200).replace(/\.$/, "")}`;
    return { ...found, status: "failed", summary, remedy: BY_HAND.direction };
  }
  if (!looked) return { status: "empty", summary: "none on record; the checkout has not been reported" };
  if (files.length === 0) return { status: "empty", summary: "none in target repository" };
  const names = files.map(({ path, changed }) => `${word(path)}${changed ? " (changed)" : ""}`);
  return { ...found, status: "ok", summary: `${names.join(", ")} read` };
}
