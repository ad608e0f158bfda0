import { REDACTED } from "@/lib/transcripts/redact/patterns";
import type { Digests, RawRecord } from "./digests";

/** How far ahead a record that is plainly the same is looked for. */
const LOOK_AHEAD = 50;

/**
 * Whether a record is the archive's at that place. One without an id is known by its redacted text, which newer rules
 * can change. It is then known by its place: the records after it go on as the archive does.
 */
function standsAt(
  { inOrder }: Digests,
  place: number,
  records: readonly RawRecord[],
  index: number,
): boolean {
  for (let step = 0; step < LOOK_AHEAD; step++) {
    const [record, digest] = [records[index + step], inOrder[place + step]];
    if (!record || !digest) return step > 0 && place > 0;
    if (record.digest === digest) return true;
    if (record.named || !record.line.includes(REDACTED)) return false;
  }
  return false;
}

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
  for (const [index, record] of records.entries()) {
    const { digest, at } = record;
    if (matched !== null && standsAt(archived, matched, records, index)) {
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
