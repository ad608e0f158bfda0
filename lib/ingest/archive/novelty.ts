import type { Digests, RawRecord } from "./digests";

/**
 * Picks the records that the archive lacks. A file that repeats the archive in order is compared by
 * position, which keeps lines that rightly occur twice. Once it has diverged, any known record is a copy.
 * `archivedUntil` is the time of the session's last activity.
 */
export function findNew(
  archived: Digests,
  archivedUntil: number,
  matchedBefore: number | null,
  records: readonly RawRecord[],
): { fresh: RawRecord[]; matched: number | null } {
  const fresh: RawRecord[] = [];
  const added = new Set<string>();
  let matched = matchedBefore;
  let newestAt = archivedUntil;
  let replaying = false;
  for (const record of records) {
    const { digest, at } = record;
    if (matched !== null && archived.inOrder[matched] === digest) {
      matched++;
      continue;
    }
    const known = archived.all.has(digest) || added.has(digest);
    // A resume can write earlier records into the same file again. Those without an id step back in time.
    replaying = known && at !== null && (replaying || at < newestAt);
    if (replaying || (known && record.named)) continue;
    newestAt = Math.max(newestAt, at ?? 0);
    matched = matched !== null && matched >= archived.inOrder.length ? matched + 1 : null;
    if (known && matched === null) continue;
    fresh.push(record);
    added.add(digest);
  }
  return { fresh, matched };
}
