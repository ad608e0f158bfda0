import type { Entry, Form } from "../brief/entry";
import { BY_HAND, type Result } from "../check";
import { type Direction, directionOf } from "../direction";
import type { Situation } from "../situation";
import { linesOn } from "../text/gist";
import { block, line, word } from "../text/quote";
import { keywordsOf } from "../text/wording";

type File = Direction["files"][number];

const RULE =
  /\b(?:must|never|do not|don't|no longer|will not|won't|non-goals?|out of scope|deprecat\w+|dropp\w+|frozen)\b/i;
/** A harness loads these itself, so they are quoted only when they have changed. */
const AGENT_RULES = /(?:AGENTS|CLAUDE)\.md$/i;

/** In bytes: the lines that bear on the work, and those with the rest of what stands out. */
const SHORT = 450;
const LONG = 1200;

function describe({ path, origin, changed }: File, since: string): string {
  return `${word(path)} in ${origin}${changed === null ? "" : `, ${changed ? "changed" : "unchanged"} since ${since}`}`;
}

function entryOf(file: File, since: string, topic: ReadonlySet<string>): Entry {
  const { path, text, changed } = file;
  const named = `- ${describe(file, since)}`;
  const forms: Form[] = [{ rank: "useful", text: named }];
  if (!text.trim() || (!changed && AGENT_RULES.test(path))) return { section: "direction", forms };

  const rule = (sentence: string): number => Number(RULE.test(sentence)) / 2;
  const relevant = text.length <= SHORT ? text : linesOn(text, topic, SHORT, rule);
  const more =
    text.length <= LONG ? text : linesOn(text, topic, LONG, (line, novelty) => rule(line) + novelty / 2);
  const quoting = (rank: Form["rank"], lines: string): Form[] =>
    lines ? [{ rank, text: `${named}:\n${block(lines)}` }] : [];
  const first = quoting(changed ? "essential" : "useful", relevant);
  const fuller = quoting(changed && !relevant ? "useful" : "detail", more);
  return { section: "direction", forms: [...(first.length > 0 ? first : forms), ...fuller] };
}

export function checkDirection(situation: Situation): Result {
  const { files, since, failure, looked } = directionOf(situation);
  const { work, anchors } = situation;
  const topic = new Set([
    ...work.keywords,
    ...keywordsOf([...work.names, ...anchors.map(({ text }) => text)].join(" ")),
  ]);
  const found = {
    findings: files.map((file) => describe(file, since.replace("your", "the"))),
    entries: files.map((file) => entryOf(file, since, topic)),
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
