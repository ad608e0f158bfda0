import { type Destination, type FeedOptions, feedFile } from "@/lib/collector/feed";
import type { PathFeed } from "@/lib/collector/feed-path";
import { fileAt } from "@/lib/collector/files";
import { fileOfSource } from "@/lib/collector/parts";
import type { Shelf } from "@/lib/collector/shelf";
import { log } from "@/lib/core/log";
import { backupKindOf } from "@/lib/neo/detect";
import type { Call } from "../link";
import type { Inventory } from "../server/files";
import type { Cursors } from "../spool/cursors";
import type { Spool } from "../spool/spool";
import { MAX_BUNDLED } from "./bundle";
import { isFinal } from "./faults";

/** Enough that the time a request spends on its way does not add up over a machine's seats. */
const LANES = { all: MAX_BUNDLED, backlog: 4 };
const BACKUP = "is a part of a Neo backup, which only the server reads. Upload it on the Archive page.";

interface Parts {
  outbox: Destination;
  cursors: Cursors;
  spool: Spool;
  onNote(): void;
}

export interface RemoteShelf extends Shelf {
  adopt(inventory: Inventory): void;
  /** Notes wait in memory. After a restart the inventory shows which are still owed. */
  sendNotes(call: Call): Promise<void>;
}

export function remoteShelf({ outbox, cursors, spool, onNote }: Parts): RemoteShelf {
  let skipped = new Map<string, string>();
  const unsent = { skipped: new Map<string, string | null>(), missing: new Set<string>() };

  function setSkipped(path: string, reason: string | null): void {
    if (reason === null) skipped.delete(path);
    else skipped.set(path, reason);
  }

  function passOver(error: unknown): void {
    if (!isFinal(error)) throw error;
    log.warn({ err: error }, "the server refused a note about a file");
  }

  return {
    lanes: LANES,
    async *feed(path: string, options: FeedOptions): PathFeed {
      const outcome = yield* feedFile(outbox, path, options);
      const isBackup = outcome.state === "skipped" && outcome.settled && (await backupKindOf(path));
      return isBackup ? { ...outcome, reason: BACKUP } : outcome;
    },
    async inventory() {
      const spooled = [...spool.queues].map(([path, { progress }]) => ({ path, progress }));
      const archived = [...cursors.known].map(([path, progress]) => ({ path, progress }));
      return {
        sources: [...archived, ...spooled],
        skipped: [...skipped].map(([path, reason]) => ({ path, reason })),
      };
    },
    adopt(inventory) {
      cursors.adopt(inventory.sources);
      skipped = new Map(inventory.skipped.map(({ path, reason }) => [path, reason]));
      for (const [path, reason] of unsent.skipped) setSkipped(path, reason);
    },
    async noteSkipped(path, reason) {
      setSkipped(path, reason);
      unsent.skipped.set(path, reason);
      onNote();
    },
    async noteMissing(path) {
      unsent.missing.add(path);
      onNote();
    },
    async sendNotes(call) {
      for (const [path, reason] of unsent.skipped) {
        await call("skipped", { path, reason }).catch(passOver);
        if (unsent.skipped.get(path) === reason) unsent.skipped.delete(path);
      }
      // A batch that arrived after the note would say that its file is back.
      const waiting = new Set([...spool.queues.keys()].map(fileOfSource));
      for (const path of unsent.missing) {
        if (waiting.has(path)) continue;
        if (!fileAt(path)) await call("missing", { path }).catch(passOver);
        cursors.doubt(path);
        unsent.missing.delete(path);
      }
    },
  };
}
