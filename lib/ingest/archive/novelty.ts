import type { Digests, RawRecord } from "./digests";

/**
 * Picks the records that the archive lacks. A file that repeats the archive in order is compared by
 * position, which keeps lines that rightly occur twice. Once it has diverged, any known record is a copy.
 */
export function findNew(
  archived: Digests,
  matchedBefore: number | null,
  records: readonly RawRecord[],
): { fresh: RawRecord[]; matched: number | null } {
  const fresh: RawRecord[] = [];
  const added = new Set<string>();
  let matched = matchedBefore;
  for (const record of records) {
    const { digest } = record;
    if (matched !== null && archived.inOrder[matched] === digest) {
      matched++;
      continue;
    }
    const known = archived.all.has(digest) || added.has(digest);
    // A resume can write earlier records into the same file again.
    if (known && record.named) continue;
    matched = matched !== null && matched >= archived.inOrder.length ? matched + 1 : null;
    if (known && matched === null) continue;
    fresh.push(record);
    added.add(digest);
  }
  return { fresh, matched };
}
