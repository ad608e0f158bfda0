import { isDeepStrictEqual } from "node:util";
import { fileAt } from "@/lib/collector/files";
import { fileOfSource } from "@/lib/collector/parts";
import { messageOf } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import { backOff } from "../back-off";
import { isFinal, Offline } from "../remote/faults";
import type { Cursors } from "./cursors";
import { fitToArchive } from "./fit";
import type { Spool } from "./spool";

const AT_ONCE = 8;
const LONGEST_HOLD_MS = 60_000;
/** A refusal may end with an update of either side, so the batches are kept for that long. */
const REFUSED_KEPT_MS = 7 * 24 * 60 * 60_000;

interface Parts {
  spool: Spool;
  archive: Cursors;
  isOnline(): boolean;
  /** Asked again at sending, since a folder may have been excluded meanwhile. */
  excludes(folder: string): boolean;
  /** Entries have left the spool. */
  onSent(): void;
  /** Entries have left it that did not fit the archive, so their file has to be read again. */
  onDropped(): void;
}

export interface Replayer {
  /** Sets about whatever can be sent now. */
  pump(): void;
  errors(): string[];
  /** Resolves once what is under way has ended. */
  stop(): Promise<void>;
}

/** Sends each transcript's batches in order, and several transcripts' at once, so that none holds up another. */
export function createReplayer({ spool, archive, isOnline, excludes, onSent, onDropped }: Parts): Replayer {
  const sending = new Map<string, Promise<void>>();
  const troubles = new Map<string, { failures: number; error: string | null; hold: NodeJS.Timeout | null }>();
  let stopped = false;

  /** What follows a gap is of no use while the file can be read again in order. */
  function drop(path: string): void {
    spool.remove(path, fileAt(fileOfSource(path)) ? Infinity : 1);
    onDropped();
  }

  async function sendOldest(path: string): Promise<void> {
    const slot = spool.queues.get(path)?.slots[0];
    if (!slot) return;
    slot.sealed = true;
    const head = spool.read(slot);
    const folder = head?.session?.cwd;
    if (!head || (folder && excludes(folder))) return drop(path);
    if (!isDeepStrictEqual(archive.known.get(path)?.cursor ?? null, head.batch.follows)) archive.doubt(path);
    const stored = await archive.progress(path);
    const { batch, covered, reread } = await fitToArchive(spool, head, stored?.cursor ?? null);
    try {
      const receipt = batch && (await archive.send(batch));
      if (receipt && !receipt.taken && !receipt.purged) return;
      spool.remove(path, covered);
      if (reread) onDropped();
    } catch (error) {
      if (!isFinal(error) || Date.now() - head.at < REFUSED_KEPT_MS) throw error;
      log.error({ err: error, file: path }, "giving up a batch that the server has refused for a week");
      drop(path);
    }
  }

  function hold(path: string, error: unknown): void {
    const failures = (troubles.get(path)?.failures ?? 0) + 1;
    const told = error instanceof Offline ? null : `${path} waits in the spool: ${messageOf(error)}`;
    if (told && failures === 1) log.warn(told);
    const release = (): void => {
      troubles.set(path, { failures, error: told, hold: null });
      pump();
    };
    troubles.set(path, {
      failures,
      error: told,
      hold: setTimeout(release, backOff(failures, LONGEST_HOLD_MS)),
    });
  }

  async function sendAll(path: string): Promise<void> {
    try {
      while (!stopped && isOnline() && spool.queues.has(path)) {
        await sendOldest(path);
        troubles.delete(path);
        onSent();
      }
    } catch (error) {
      if (!stopped) hold(path, error);
    }
  }

  function pump(): void {
    for (const path of spool.queues.keys()) {
      if (stopped || !isOnline() || sending.size >= AT_ONCE) return;
      if (sending.has(path) || troubles.get(path)?.hold) continue;
      const ended = (): void => {
        sending.delete(path);
        pump();
      };
      sending.set(path, sendAll(path).then(ended));
    }
  }

  return {
    pump,
    errors: () => [...troubles.values()].flatMap(({ error }) => error ?? []),
    async stop() {
      stopped = true;
      for (const trouble of troubles.values()) clearTimeout(trouble.hold ?? undefined);
      await Promise.all(sending.values());
    },
  };
}
