import { isDeepStrictEqual } from "node:util";
import { recordChange, type Topic } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { rowFinder } from "@/lib/db/find";
import { fromJson, toJson } from "@/lib/db/json";
import type { GithubCache, Reader, Tx } from "@/lib/db/types";
import type { GithubFailure, Reading } from "./model";
import { couldExist, type Facts, type Outcome, type Target } from "./targets";

const KEPT_MS = 30 * 24 * 60 * 60_000;

export interface Entry<T = Facts> extends Pick<GithubCache, "failures" | "checkedAt" | "reader"> {
  reading: Reading<T>;
}

export function entryOf<T>({ value, readAt, failure, failures, checkedAt, reader }: GithubCache): Entry<T> {
  const reading = {
    value: fromJson<T | null>(value),
    readAt: readAt?.toISOString() ?? null,
    failure: fromJson<GithubFailure | null>(failure),
  };
  return { reading, failures, checkedAt, reader };
}

const findCached = rowFinder("GithubCache", "key");

export async function entriesAt<T = Facts>(db: Reader, keys: string[]): Promise<Map<string, Entry<T>>> {
  const rows = (await Promise.all(keys.map((key) => findCached(db, { key })))).filter((row) => row !== null);
  return new Map(rows.map((row) => [row.key, entryOf<T>(row)]));
}

export function readEntries(db: Reader, targets: readonly Target[]): Promise<Map<string, Entry>> {
  return entriesAt(
    db,
    targets.filter(couldExist).map(({ key }) => key),
  );
}

/** A failure keeps the last good value, with the time when that was read. */
export function readingAfter<T = Facts>(
  entry: Entry<T> | undefined,
  { value, failure }: Outcome<T>,
  now: Date,
): Reading<T> {
  if (value || !failure) return { value, readAt: now.toISOString(), failure };
  return { value: entry?.reading.value ?? null, readAt: entry?.reading.readAt ?? null, failure };
}

export async function storeOutcomes<T = Facts>(
  tx: Tx,
  ctx: Runtime,
  reader: string,
  outcomes: ReadonlyMap<string, Outcome<T>>,
  topic: Topic = "github",
): Promise<Map<string, Reading<T>>> {
  const checkedAt = ctx.now();
  const entries = await entriesAt<T>(tx, [...outcomes.keys()]);
  const readings = new Map(
    [...outcomes].map(([key, outcome]) => [key, readingAfter(entries.get(key), outcome, checkedAt)]),
  );
  await tx.githubCache.deleteMany({ where: { key: { in: [...entries.keys()] } } });
  await tx.githubCache.createMany({
    data: [...readings].map(([key, { value, readAt, failure }]) => ({
      key,
      value: toJson(value),
      readAt,
      failure: toJson(failure),
      failures: failure ? (entries.get(key)?.failures ?? 0) + 1 : 0,
      checkedAt,
      reader,
    })),
  });
  const changed = [...readings].some(([key, { value, failure }]) => {
    const before = entries.get(key)?.reading;
    return !isDeepStrictEqual([before?.value, before?.failure?.cause], [value, failure?.cause]);
  });
  if (changed) await recordChange(tx, ctx, topic);
  return readings;
}

export async function pruneCache(ctx: Runtime): Promise<void> {
  const where = { checkedAt: { lt: new Date(ctx.now().getTime() - KEPT_MS) } };
  if ((await ctx.store.read.githubCache.count({ where })) === 0) return;
  await ctx.store.write((tx) => tx.githubCache.deleteMany({ where }));
}
