import { termsOf } from "@/lib/health/words";
import { numberOf } from "@/lib/recovery/text/mentions";
import { sentencesOf } from "@/lib/recovery/text/wording";
import type { Facts } from "./facts";

/** A paraphrase keeps at least this share of a sentence's topical words. */
const SHARE_OF_WORDS = 0.6;

export type Mentions = Record<keyof Facts, (text: string) => boolean>;

const segmentsOf = (path: string): string[] => path.split(/[\\/]/).filter((part) => part && part !== ".");

/** By path, its shortest ending that no other has: a summary says `Row.ts`, but has to say which `index.ts`. */
function shortNames(paths: readonly string[]): Map<string, string> {
  const all = paths.map(segmentsOf);
  const sharers = new Map<string, Set<string>>();
  const endingsOf = (parts: string[]): string[] => parts.map((_, count) => parts.slice(-count - 1).join("/"));
  // A relative path and the absolute one that ends in it are one file.
  const endings = new Set(all.flatMap((parts) => endingsOf(parts).slice(0, -1)));
  for (const parts of all.filter((each) => !endings.has(each.join("/")))) {
    for (const ending of endingsOf(parts))
      sharers.set(ending, (sharers.get(ending) ?? new Set()).add(parts.join("/")));
  }
  return new Map(
    paths.map((path) => {
      const own = endingsOf(segmentsOf(path));
      return [path, own.find((ending) => (sharers.get(ending)?.size ?? 1) === 1) ?? own.at(-1) ?? path];
    }),
  );
}

function namesFile(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const end = at + name.length;
    if (!/[\w.-]/.test(text[at - 1] ?? "") && !/^(?:[\w-]|\.\w)/.test(text.slice(end, end + 2))) return true;
  }
  return false;
}

/** Whether a text still speaks of each fact. It goes by words, so it errs both ways on a free paraphrase. */
export function mentionsOf(text: string, facts: Facts): Mentions {
  const numbers = new Set(
    [...text.matchAll(/(?:#|\/(?:issues|pull)\/|\b(?:issue|pr|pull request) )(\d+)/gi)].map(([, number]) =>
      Number(number),
    ),
  );
  const names = shortNames([...facts.files.keys()]);
  const withSlashes = text.replaceAll("\\", "/");
  const sentences = sentencesOf(text).map((sentence) => [...termsOf(sentence).keys()]);
  // Two at a time, since a summary may split one instruction. Words scattered over all of it would prove nothing.
  const passages = sentences.map((terms, place) => new Set([...terms, ...(sentences[place + 1] ?? [])]));
  const plain = text.replace(/\s+/g, " ");
  return {
    refs: (ref) => numbers.has(numberOf(ref)),
    files: (path) => namesFile(withSlashes, names.get(path) || path),
    instructions(sentence) {
      if (plain.includes(sentence)) return true;
      const terms = [...termsOf(sentence).keys()];
      return passages.some(
        (passage) => terms.filter((term) => passage.has(term)).length >= SHARE_OF_WORDS * terms.length,
      );
    },
  };
}
