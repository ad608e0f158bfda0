import { setTimeout as sleep } from "node:timers/promises";
import type { Env } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import { isStoreDown } from "@/lib/core/store-refusal";
import { createExclusion, excludesFolder, NAMES_FOLDER_WITHIN_MS } from "./exclusion";
import { PURGED, UNFINISHED } from "./feed";
import type { PathOutcome } from "./feed-path";
import { fileAt, stateOf } from "./files";
import { createJobs, type Job } from "./jobs";
import { createLocator } from "./opening";
import { fileOfSource } from "./parts";
import type { Shelf } from "./shelf";

/** Or a full disk would have every waiting file read in vain, again and again. */
const AFTER_REFUSAL_MS = 1000;
const POLLED_FILES = 100;
const POLLED_FOR_MS = 60 * 60_000;

export interface Follower {
  /** Queues the file if it differs from what was last read. */
  look(path: string): void;
  /** Looks at the most recently written files, for file systems that report no changes. Returns when the last was. */
  poll(): number;
  /** Tries again the files that failed or ended in half a line, or else those that were excluded. */
  retry(which: "unsettled" | "excluded"): void;
  /** Looks for the files that have gone, and forgets the skipped ones that are no longer watched. */
  review(isWatched: (path: string) => boolean): Promise<void>;
  /** Asks the shelf again what it has. */
  takeStock(): Promise<void>;
  backlog(): number;
  /** When the file that has waited longest was queued. */
  behindSince(): number | null;
  stop(): Promise<void>;
}

export async function createFollower(
  env: Env,
  shelf: Shelf,
  mayRead: (path: string) => Promise<boolean>,
  onChange: () => void = () => {},
): Promise<Follower> {
  /** Null for a file that has to be read again. */
  let stamps = new Map<string, string | null>();
  let skipped = new Map<string, string>();
  const again = { unsettled: new Set<string>(), excluded: new Set<string>() };
  const recent = new Map<string, number>();
  const archived = new Map<string, string>();
  const excludes = (folder: string): boolean => excludesFolder(env, folder);
  const options = { locate: createLocator(), live: true, excludes, archived };
  const mustPass = createExclusion(env);
  const jobs = createJobs(
    shelf.lanes,
    (job) => step(job).catch((error: unknown) => fail(job, error)),
    onChange,
  );

  async function takeStock(): Promise<void> {
    const inventory = await shelf.inventory();
    stamps = new Map(inventory.sources.map(({ path, progress }) => [fileOfSource(path), progress.stamp]));
    skipped = new Map(inventory.skipped.map(({ path, reason }) => [path, reason]));
    archived.clear();
  }

  function look(path: string): void {
    const stats = stateOf(path);
    const modified = Math.min(stats?.modifiedAt ?? 0, Date.now());
    if (modified > Date.now() - POLLED_FOR_MS) recent.set(path, modified);
    else recent.delete(path);
    if (stats ? stamps.get(path) === stats.stamp : !stamps.has(path) && !skipped.has(path)) return;
    jobs.add(path, stats !== null && stamps.has(path), modified);
  }

  async function setSkipped(path: string, reason: string | null): Promise<void> {
    if ((skipped.get(path) ?? null) === reason) return;
    await shelf.noteSkipped(path, reason);
    if (reason === null) skipped.delete(path);
    else skipped.set(path, reason);
  }

  async function finish(path: string, stamp: string, outcome: PathOutcome): Promise<void> {
    jobs.remove(path);
    stamps.set(path, stamp);
    if (!outcome.settled) again.unsettled.add(path);
    const isSkipped = outcome.state === "skipped" && outcome !== PURGED;
    await setSkipped(path, isSkipped ? `This file ${outcome.reason}` : null);
    look(path);
  }

  async function forget(path: string): Promise<void> {
    jobs.remove(path);
    archived.clear();
    await shelf.noteMissing(path);
    await setSkipped(path, null);
    stamps.delete(path);
  }

  async function drop(job: Job): Promise<void> {
    jobs.remove(job.path);
    await job.reading?.feed.return(UNFINISHED);
  }

  async function fail(job: Job, error: unknown): Promise<void> {
    log.warn({ err: error, file: job.path }, "the collector will try a file again");
    if (isStoreDown(error)) await sleep(AFTER_REFUSAL_MS);
    again.unsettled.add(job.path);
    return drop(job);
  }

  async function step(job: Job): Promise<void> {
    const { path } = job;
    const stats = stateOf(path);
    if (!job.reading && !stats) return forget(path);
    if (!(await mayRead(path))) return drop(job);
    if (stats && (await mustPass(path, stats.modifiedAt))) {
      await drop(job);
      again.excluded.add(path);
      const settled = Date.now() - stats.modifiedAt > 2 * NAMES_FOLDER_WITHIN_MS;
      return finish(path, stats.stamp, { ...UNFINISHED, settled });
    }
    if (stats) job.reading ??= { stamp: stats.stamp, feed: shelf.feed(path, options) };
    if (!job.reading) return;
    const { done, value } = await job.reading.feed.next();
    if (done) return finish(path, job.reading.stamp, value);
  }

  await takeStock();
  return {
    look,
    takeStock,
    poll() {
      const newestFirst = [...recent].sort((a, b) => b[1] - a[1]);
      for (const [path] of newestFirst.splice(POLLED_FILES)) recent.delete(path);
      for (const [path] of newestFirst) look(path);
      return newestFirst[0]?.[1] ?? 0;
    },
    retry(which) {
      const paths = [...again[which]];
      again[which].clear();
      for (const path of paths) {
        if (stamps.has(path)) stamps.set(path, null);
        look(path);
      }
    },
    async review(isWatched) {
      for (const path of [...recent.keys()]) if (!isWatched(path)) recent.delete(path);
      for (const path of new Set([...stamps.keys(), ...skipped.keys()])) {
        if (!fileAt(path)) look(path);
        else if (skipped.has(path) && !isWatched(path)) {
          await setSkipped(path, null);
          stamps.delete(path);
        }
      }
    },
    backlog: jobs.backlog,
    behindSince: jobs.oldestAt,
    async stop() {
      for (const job of await jobs.stop()) await drop(job);
    },
  };
}
