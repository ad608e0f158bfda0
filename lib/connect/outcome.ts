import { isWatchbillError, WatchbillError } from "@/lib/core/errors";
import type { FileDiff } from "./edit/workspace";
import type { Obstacle, Place } from "./model";

/** What `connect` or `disconnect` did, or with `dryRun` would do. */
export interface Outcome extends Place {
  dryRun: boolean;
  files: FileDiff[];
  notes: string[];
  /** What the user has yet to do. */
  steps: Obstacle[];
}

/** For the work that comes before the first write. */
export async function beforeWriting<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!isWatchbillError(error)) throw error;
    throw new WatchbillError(error.code, `${error.message} Nothing was changed.`, { cause: error });
  }
}
