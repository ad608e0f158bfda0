import { asSystem, type Runtime } from "@/lib/core/context";
import { type Inventory, reportMissing, reportSkipped, takeInventory } from "@/lib/link/server/files";
import type { FeedOptions } from "./feed";
import { feedPath, type PathFeed } from "./feed-path";
import type { Lanes } from "./jobs";

/** Where a follower puts what it reads: into its own store, or through a spool to a server. */
export interface Shelf {
  lanes: Lanes;
  /** Of two entries for a path, the later holds. */
  inventory(): Promise<Inventory>;
  feed(path: string, options: FeedOptions): PathFeed;
  noteSkipped(path: string, reason: string | null): Promise<unknown>;
  noteMissing(path: string): Promise<unknown>;
}

export function ownShelf(runtime: Runtime): Shelf {
  const ctx = asSystem(runtime, "collector");
  return {
    // Followed files' batches share a transaction if they come together.
    lanes: { all: 200, backlog: 1, waveMs: 100 },
    inventory: () => takeInventory(ctx, {}),
    feed: (path, options) => feedPath(ctx, path, options),
    noteSkipped: (path, reason) => reportSkipped(ctx, { path, reason }),
    noteMissing: (path) => reportMissing(ctx, { path }),
  };
}
