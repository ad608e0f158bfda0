import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { clip } from "@/lib/core/text";
import type { Project } from "@/lib/db/types";
import { enterpriseHostOf } from "@/lib/github/endpoints";
import type { Ref } from "@/lib/github/model";
import { findRefs, formatRef, parseRef } from "@/lib/github/refs";
import type { RefScope } from "@/lib/ingest/fold/lane-clues";

const MAX_REFS = 50;

export function scopeOf(ctx: Runtime, { repo }: Project): RefScope {
  return { repo, enterpriseHost: enterpriseHostOf(ctx.env) };
}

export function getRef(text: string, { repo, enterpriseHost }: RefScope): Ref {
  const ref = parseRef(text, repo, enterpriseHost);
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
export function refsOf(named: readonly string[], text: string, { repo, enterpriseHost }: RefScope): string[] {
  const refs = [
    ...named.flatMap((ref) => parseRef(ref, repo, enterpriseHost) ?? []),
    ...findRefs(text, repo, enterpriseHost),
  ];
  return [...new Set(refs.map(formatRef))].slice(0, MAX_REFS);
}
