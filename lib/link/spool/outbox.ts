import { setTimeout as sleep } from "node:timers/promises";
import type { Bearings, Destination } from "@/lib/collector/feed";
import { WatchbillError } from "@/lib/core/errors";
import type { Batch, Receipt } from "@/lib/ingest/batch";
import { underTeamRules } from "@/lib/privacy/rules/batch";
import { isFinal, Offline } from "../remote/faults";
import type { Cursors } from "./cursors";
import { entryFor } from "./entry";
import type { Spool } from "./spool";

const ROOM_CHECK_MS = 250;
const CHECKS_WHILE_ONLINE = 8;

interface Parts {
  home: string;
  archive: Cursors;
  spool: Spool;
  isOnline(): boolean;
  onSpooled(): void;
  /** The collector is stopping. */
  signal: AbortSignal;
}

/** Takes every batch: into the archive if it can, else into the spool. A full spool makes the reader wait. */
export function createOutbox({ home, archive, spool, isOnline, onSpooled, signal }: Parts): Destination {
  /** Null if it has to wait. Behind others of its file it always must. */
  async function sendNow(batch: Batch): Promise<Receipt | null> {
    if (!isOnline() || spool.queues.has(batch.path)) return null;
    try {
      return await archive.send(batch);
    } catch (error) {
      if (isFinal(error)) throw error;
      return null;
    }
  }

  async function send(batch: Batch, bearings?: Bearings): Promise<Receipt> {
    for (let checks = 0; ; await sleep(ROOM_CHECK_MS, null, { signal })) {
      const receipt = await sendNow(batch);
      if (receipt) return receipt;
      if (!spool.isFull()) break;
      // With the server there, waiting for long would hold up the files that it does take.
      if (isOnline() && ++checks > CHECKS_WHILE_ONLINE)
        throw new WatchbillError("unavailable", "the spool is full. It will be read again.");
    }
    spool.add(await entryFor(await underTeamRules(home, batch), bearings));
    onSpooled();
    return { taken: true, added: batch.records.length };
  }

  return {
    send,
    async progress(path) {
      const spooled = spool.queues.get(path)?.progress;
      if (spooled) return spooled;
      return archive.progress(path).catch((error: unknown) => {
        if (!(error instanceof Offline)) throw error;
        return archive.known.get(path) ?? null;
      });
    },
  };
}
