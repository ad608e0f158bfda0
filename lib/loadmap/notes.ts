import { basename, dirname, join, resolve } from "node:path";
import { textOf } from "@/lib/harnesses/fields";
import type { Rule } from "./loader";
import { expand } from "./paths";
import type { Survey } from "./survey";
import type { Document } from "./text/document";
import { frontMatterOf } from "./text/front-matter";
import { type Line, proseOf, withoutCodeSpans } from "./text/lines";
import { markdownIn } from "./walk";

export interface Route {
  written: string;
  path: string;
  exists: boolean;
  /** A link, as against a file's name in a sentence, which may mean any file. */
  linked: boolean;
}

const LINK =
  /(?<!!)\[[^[\]]*\]\(\s{0,20}(?:<([^<>]+)>|((?:[^()"]|\([^()]*\)){1,500}?))(?:\s{1,20}"[^"]*")?\s{0,20}\)|^\s*\[[^\]^]+\]:\s+(\S+\.md)\b/g;
const WIKI_LINK = /\[\[([^[\]|#\s][^[\]|#]*)(?:[|#][^[\]]*)?\]\]/g;
const FILE_NAME = /(?<![^\s`'"(*@])[\p{L}\p{N}_.~/-]+\.md\b/gu;
const ELSEWHERE = /^(?:[a-z][a-z\d+.-]+:|#|\/\/|www\.)/i;

function decoded(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}

/** The files that a line of a memory file leads to. */
export function routesOn(survey: Survey, from: Document, { text }: Line): Route[] {
  if (!/\]\(|\]:|\[\[|\.md/.test(text)) return [];
  const route = (written: string, linked: boolean): Route => {
    const beside = expand(written, dirname(from.path), survey.site.userHome);
    const found = [beside, resolve(survey.root, written)].find((path) => "size" in survey.disk.stat(path));
    return { written, path: found ?? beside, exists: found !== undefined, linked };
  };
  const prose = withoutCodeSpans(text);
  const links = [...prose.matchAll(LINK)]
    .map((match) => match[1] ?? match[2] ?? match[3] ?? "")
    .filter((target) => !ELSEWHERE.test(target) && /[./]/.test(target))
    .map((target) => decoded(target.replace(/[#?].*|:\d+$/, "")));
  const wikiLinks = [...prose.matchAll(WIKI_LINK)].map(
    ([, name = ""]) => `${name.trim().replace(/\.md$/, "")}.md`,
  );
  const names = text.replace(LINK, "").match(FILE_NAME) ?? [];
  return [
    ...[...links, ...wikiLinks].map((written) => route(written, true)),
    ...names.map((written) => route(written, false)).filter(({ exists }) => exists),
  ];
}

const MAX_MISSING = 25;

type NoteRules = Record<"note" | "note-unrouted", Rule> & { "note-past-cut"?: Rule };

/** Maps the notes of a memory folder, by whether the index leads to them. Its lines from `cutLine` on are lost. */
export function mapNotes(
  survey: Survey,
  folder: string,
  index: Document | null,
  rules: NoteRules,
  cutLine = Infinity,
): void {
  const notes = new Map<string, Document>();
  for (const path of markdownIn(survey, folder)) {
    const document = survey.files.has(path) ? null : survey.open(path, "memory-note");
    if (document) notes.set(path, document);
  }
  // A wiki link may give the name in a note's front matter.
  const byName = new Map(
    [...notes.values()].map((note) => [`${textOf(frontMatterOf(note.text).fields.name)}.md`, note]),
  );
  const sources = index ? [index] : [];
  let missing = 0;

  for (const from of sources) {
    for (const line of proseOf(from.text)) {
      for (const { written, path, exists, linked } of routesOn(survey, from, line)) {
        const note = notes.get(path) ?? notes.get(join(folder, written)) ?? byName.get(written);
        const isLost = from === index && line.number >= cutLine;
        if (note && !survey.loads(note)) {
          survey.add(note, "memory-note", (isLost && rules["note-past-cut"]) || rules.note, {
            via: from.path,
          });
          sources.push(note);
        } else if (!note && exists && from === index && linked && path.endsWith(".md")) {
          if (!survey.files.has(path)) survey.take(path, "memory-note", rules.note, { via: from.path });
        } else if (
          !note &&
          !exists &&
          isBrokenLink(from === index, written, line) &&
          missing++ < MAX_MISSING
        ) {
          survey.warn({
            code: "missing-note",
            path: from.path,
            target: path,
            line: line.number,
            quote: line.text,
            message: `${survey.label(from.path)} links to ${written}, which does not exist.`,
            fix: `Restore ${basename(written)}, or remove the link.`,
          });
        }
      }
    }
  }
  for (const note of notes.values())
    if (!survey.loads(note)) survey.add(note, "memory-note", rules["note-unrouted"]);
}

/** Between notes, a wiki link may name one that is yet to be written, and other links often lead into the code. */
function isBrokenLink(inIndex: boolean, written: string, { text }: Line): boolean {
  return inIndex || (written.endsWith(".md") && text.includes(`(${written}`));
}
