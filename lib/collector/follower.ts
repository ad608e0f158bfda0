import { setImmediate as breathe } from "node:timers/promises";
import type { Context } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import { createExclusion, excludesFolder } from "./exclusion";
import { PURGED, UNFINISHED } from "./feed";
import { feedPath, type PathFeed, type PathOutcome } from "./feed-path";
import { fileAt, stateOf } from "./files";
import { noteMissing, noteSkipped } from "./notes";
import { createLocator } from "./opening";
import { fileOfSource } from "./parts";

const POLLED_FILES = 100;
const POLLED_FOR_MS = 60 * 60_000;

interface Job {
  path: string;
  /** The higher goes first. */
  rank: number;
  reading: { stamp: string; feed: PathFeed } | null;
}

export interface Follower {
  /** Queues the file if it differs from what was last read. */
  look(path: string): void;
  /** Looks at the most recently written files, for file systems that report no changes. */
  poll(): void;
  /** Looks at every file it has read, and tries again those that failed or ended in half a line. */
  review(isWatched: (path: string) => boolean): Promise<void>;
  backlog(): number;
  stop(): Promise<void>;
}

/** Reads one batch at a time from whichever file matters most, so a live file waits for one batch at most. */
export async function createFollower(
  ctx: Context,
  mayRead: (path: string) => Promise<boolean>,
): Promise<Follower> {
  const { host } = ctx;
  const sources = await ctx.store.read.source.findMany({
    where: { host, missingAt: null },
    select: { path: true, stamp: true },
  });
  const skippedRows = await ctx.store.read.skippedFile.findMany({ where: { host } });
  /** Null for a file that has to be read again. */
  const stamps = new Map(
    sources.flatMap(({ path, stamp }) => (path ? [[fileOfSource(path), stamp] as const] : [])),
  );
  const skipped = new Map(skippedRows.map(({ path, reason }) => [path, reason]));
  const unsettled = new Set<string>();
  const recent = new Map<string, number>();
  const jobs = new Map<string, Job>();
  const archived = new Map<string, string>();
  const excludes = (folder: string): boolean => excludesFolder(ctx.env, folder);
  const options = { locate: createLocator(), live: true, excludes, archived };
  const mustPass = createExclusion(ctx.env);
  let turns = 0;
  let working: Promise<void> | null = null;
  let stopped = false;

  /** Files that are being followed take turns, ahead of all others, which go newest first. */
  const nextTurn = (): number => Number.MAX_SAFE_INTEGER - turns++;

  function look(path: string): void {
    const stats = stateOf(path);
    const modified = Math.min(stats?.modifiedAt ?? 0, Date.now());
    if (modified > Date.now() - POLLED_FOR_MS) recent.set(path, modified);
    else recent.delete(path);
    if (stats ? stamps.get(path) === stats.stamp : !stamps.has(path) && !skipped.has(path)) return;

    const job = jobs.get(path) ?? { path, rank: stats && stamps.has(path) ? nextTurn() : 0, reading: null };
    job.rank = Math.max(job.rank, modified);
    jobs.set(path, job);
    if (!stopped) working ??= work();
  }

  async function setSkipped(path: string, reason: string | null): Promise<void> {
    if ((skipped.get(path) ?? null) === reason) return;
    await noteSkipped(ctx, path, reason);
    if (reason === null) skipped.delete(path);
    else skipped.set(path, reason);
  }

  async function finish(path: string, stamp: string, outcome: PathOutcome): Promise<void> {
    jobs.delete(path);
    stamps.set(path, stamp);
    if (!outcome.settled) unsettled.add(path);
    await setSkipped(
      path,
      outcome.state === "skipped" && outcome !== PURGED ? `This file ${outcome.reason}` : null,
    );
    look(path);
  }

  async function forget(path: string): Promise<void> {
    jobs.delete(path);
    archived.clear();
    await noteMissing(ctx, path);
    await setSkipped(path, null);
    stamps.delete(path);
  }

  async function drop(job: Job): Promise<void> {
    jobs.delete(job.path);
    await job.reading?.feed.return(UNFINISHED);
  }

  async function step(job: Job): Promise<void> {
    const { path } = job;
    const stats = stateOf(path);
    if (!job.reading && !stats) return forget(path);
    if (!(await mayRead(path))) return drop(job);
    if (stats && (await mustPass(path, stats.modifiedAt))) {
      await drop(job);
      return finish(path, stats.stamp, UNFINISHED);
    }
    if (stats) job.reading ??= { stamp: stats.stamp, feed: feedPath(ctx, path, options) };
    if (!job.reading) return;
    const { done, value } = await job.reading.feed.next();
    if (done) return finish(path, job.reading.stamp, value);
    if (job.rank > Date.now()) job.rank = nextTurn();
  }

  function mostUrgent(): Job | null {
    let best: Job | null = null;
    for (const job of jobs.values()) if (!best || job.rank > best.rank) best = job;
    return best;
  }

  async function work(): Promise<void> {
    // The first pause also lets a listing finish, so that the newest file is known.
    for (await breathe(); !stopped; await breathe()) {
      const job = mostUrgent();
      if (!job) break;
      await step(job).catch((error: unknown) => {
        log.warn({ err: error, file: job.path }, "cannot note a file's state");
        return drop(job);
      });
    }
    working = null;
  }

  return {
    look,
    poll() {
      const newestFirst = [...recent].sort((a, b) => b[1] - a[1]).map(([path]) => path);
      for (const path of newestFirst.splice(POLLED_FILES)) recent.delete(path);
      for (const path of newestFirst) look(path);
    },
    async review(isWatched) {
      for (const path of unsettled) if (stamps.has(path)) stamps.set(path, null);
      unsettled.clear();
      for (const path of [...recent.keys()]) if (!isWatched(path)) recent.delete(path);
      for (const path of new Set([...stamps.keys(), ...skipped.keys()])) {
        if (!fileAt(path)) look(path);
        else if (skipped.has(path) && !isWatched(path)) {
          await setSkipped(path, null);
          stamps.delete(path);
        }
      }
    },
    backlog: () => [...jobs.values()].filter(({ rank, reading }) => reading || rank <= Date.now()).length,
    async stop() {
      stopped = true;
      await working;
      for (const job of jobs.values()) await drop(job);
    },
  };
}
