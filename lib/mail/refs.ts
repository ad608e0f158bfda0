import { WatchbillError } from "@/lib/core/errors";
import { clip } from "@/lib/core/text";
import type { Ref } from "@/lib/github/model";
import { findRefs, formatRef, parseRef } from "@/lib/github/refs";

const MAX_REFS = 50;

export function getRef(text: string, repo: string | null): Ref {
  const ref = parseRef(text, repo);
  if (ref) return ref;
  const forms = repo
    ? "#12, owner/name#12 or its URL"
    : "owner/name#12 or its URL, as this project is not on GitHub";
  throw new WatchbillError(
    "invalid_input",
    `"${clip(text, 80)}" is no issue or pull request. Write ${forms}.`,
  );
}

/** Those that were named, then those that the text mentions. */
export function refsOf(named: readonly string[], text: string, repo: string | null): string[] {
  const refs = [...named.flatMap((ref) => parseRef(ref, repo) ?? []), ...findRefs(text, repo)];
  return [...new Set(refs.map(formatRef))].slice(0, MAX_REFS);
}
