import { basename } from "node:path";
import { plural } from "@/lib/core/text";
import type { MappedFile } from "../model";
import { routesOn } from "../notes";
import { isWithin } from "../paths";
import type { Survey } from "../survey";
import type { Document } from "../text/document";
import { type Line, proseOf } from "../text/lines";
import { isAboutItsFolder, saysReadAtStart, statesAlwaysRule } from "./wording";

const isMemory = ({ kind }: MappedFile): boolean => kind.startsWith("memory");
const essence = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

/** What the instruction files say in every context. */
function lastingText({ files }: Survey): string {
  const texts = [...files.values()].map(({ file, document }) =>
    file.afterCompaction && !isMemory(file) ? (document?.text ?? "") : "",
  );
  return texts.join("\n");
}

/** Or a line that leads into a list. */
const isHeading = (text: string): boolean => /^#+\s|^(?:\*\*|[^-*+\d\s]).*:[^\w:]*$/.test(text);

/** The lines that ask to be read at start, by their own words or by their heading's. */
function startLines(index: Document): Line[] {
  let underHeading = false;
  return proseOf(index.text).filter(({ text }) => {
    if (!isHeading(text)) return underHeading || saysReadAtStart(text);
    underHeading = saysReadAtStart(text);
    return underHeading;
  });
}

/** By its whole name: `my-notes.md` is no mention of `notes.md`. */
function mentions(text: string, name: string): boolean {
  return text
    .split(name)
    .slice(0, -1)
    .some((before) => !/[\p{L}\p{N}_.-]/u.test(before.slice(-1)));
}

function warnOfStartReads(
  survey: Survey,
  index: Document,
  lasting: string,
  isLasting: (line: string) => boolean,
): void {
  const { rootFile } = survey.loader;
  for (const line of startLines(index)) {
    const warn = (what: string, fix: string, target?: string): void =>
      survey.warn({
        code: "start-read-in-index",
        path: index.path,
        target,
        line: line.number,
        quote: line.text,
        message: `Only the index says to read ${what} at start. An index line is followed when a question calls for it.`,
        fix,
      });
    const routes = routesOn(survey, index, line);
    if (routes.length === 0 && !isHeading(line.text) && saysReadAtStart(line.text) && !isLasting(line.text))
      warn("this", `Make what it means a required file of the seat, or move the line into ${rootFile}.`);
    for (const { path, exists } of routes) {
      const isCarried = survey.files.get(path)?.file.loads === "start" || mentions(lasting, basename(path));
      if (!exists || isCarried) continue;
      const note = survey.label(path);
      warn(note, `Make ${note} a required file of the seat, or move its text into ${rootFile}.`, path);
    }
  }
}

function warnOfRules(
  survey: Survey,
  file: MappedFile,
  document: Document,
  isLasting: (line: string) => boolean,
): void {
  const inMemory = isMemory(file);
  const isInPlace = (text: string): boolean => (inMemory ? saysReadAtStart(text) : isAboutItsFolder(text));
  const [first, ...more] = proseOf(document.text).filter(
    ({ text }) => statesAlwaysRule(text) && !isInPlace(text) && !isLasting(text),
  );
  if (!first) return;
  const rules = more.length > 0 ? plural(more.length + 1, "always-rule") : "an always-rule";
  const { rootFile } = survey.loader;
  survey.warn({
    code: inMemory ? "rule-in-memory" : "rule-does-not-return",
    path: file.path,
    line: first.number,
    quote: first.text,
    message: inMemory
      ? `${file.label} holds ${rules}, but it is generated memory, which may be rewritten, cut or left unread.`
      : `${file.label} holds ${rules}, but does not return after a compaction until a matching file is read again.`,
    fix: inMemory
      ? `Move what must always apply to ${rootFile}.`
      : `If it applies beyond those files, move it to ${rootFile}.`,
  });
}

/** Warns of instructions that are kept where they cannot be relied on. */
export function warnOfMisplaced(survey: Survey): void {
  const lasting = lastingText(survey);
  let words: string | undefined;
  const isLasting = (line: string): boolean => {
    words ??= essence(lasting);
    return words.includes(essence(line));
  };
  for (const { file, document } of survey.files.values()) {
    // An index may also lead to a document that people wrote.
    const isLinkedDocument =
      file.kind === "memory-note" && !isWithin(file.path, survey.memoryDir ?? file.path);
    if (!document || file.kind === "skill" || isLinkedDocument) continue;
    if (file.kind === "memory-index" || file.kind === "memory-summary")
      warnOfStartReads(survey, document, lasting, isLasting);
    if (isMemory(file) || (file.loads === "on-demand" && !file.afterCompaction))
      warnOfRules(survey, file, document, isLasting);
  }
}
