import type { Context } from "@/lib/core/context";
import { messageOf } from "@/lib/core/errors";
import { isStoreDown } from "@/lib/core/store-refusal";
import { isNamedLikeBackup, isRestOfBackup } from "@/lib/neo/detect";
import { type BackupFile, feedBackup } from "@/lib/neo/feed";
import { findBookmark } from "@/lib/neo/progress";
import { type Destination, type FeedOptions, type FileOutcome, feedFile, isStill } from "./feed";
import { fileAt } from "./files";
import { ownStore } from "./own-store";

export type PathOutcome = FileOutcome | { state: "backup"; settled: boolean; backup: BackupFile };
export type PathFeed = AsyncGenerator<void, PathOutcome>;

export interface PathOptions extends FeedOptions {
  /** Where a transcript's batches go, if not straight into the store. */
  to?: Destination;
  /** Told how far into a backup's file each step has come. */
  onOffset?(offset: number): void;
}

const UNUSED_PART = "is a part of a Neo backup that holds no memories, summaries or mail.";

/** Null for a file that is no part of a backup. */
async function* asBackup(
  ctx: Context,
  path: string,
  options: PathOptions,
): AsyncGenerator<void, PathOutcome | null> {
  try {
    const bookmark = fileAt(path) && (await findBookmark(ctx, path));
    if (!bookmark) return null;
    const settled = isStill(options, bookmark.file);
    const feed: AsyncGenerator<number, BackupFile | null> = feedBackup(ctx, bookmark, settled);
    try {
      for (;;) {
        const { done, value } = await feed.next();
        if (done) return value && { state: "backup", settled, backup: value };
        options.onOffset?.(value);
        yield;
      }
    } finally {
      await feed.return(null);
    }
  } catch (error) {
    if (isStoreDown(error)) throw error;
    return { state: "skipped", reason: `could not be imported: ${messageOf(error)}`, settled: false };
  }
}

/** Reads a transcript or a file of a Neo backup, whichever its content shows it to be. Only the store makes it throw. */
export async function* feedPath(ctx: Context, path: string, options: PathOptions): PathFeed {
  const likely = isNamedLikeBackup(path);
  const first = likely ? yield* asBackup(ctx, path, options) : null;
  const outcome = first ?? (yield* feedFile(options.to ?? ownStore(ctx), path, options));
  if (first || outcome.state !== "skipped") return outcome;
  const second = likely ? null : yield* asBackup(ctx, path, options);
  return second ?? (outcome.settled && isRestOfBackup(path) ? { ...outcome, reason: UNUSED_PART } : outcome);
}
