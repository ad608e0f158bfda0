import type { PathFeed } from "./feed-path";

/** How many files may each have a batch under way, and how many of those may be from the backlog. */
export interface Lanes {
  all: number;
  backlog: number;
  /** Followed files start in waves at least this far apart, so that they can share their queries. */
  waveMs?: number;
}

export interface Job {
  path: string;
  reading: { stamp: string; feed: PathFeed } | null;
}

interface Queued extends Job {
  /** Files that are being followed take turns, ahead of all others, which go newest first. */
  followed: boolean;
  /** Among its like, the higher goes first. */
  rank: number;
  steps: number;
  queuedAt: number;
}

export interface Jobs {
  add(path: string, followed: boolean, modifiedAt: number): void;
  remove(path: string): void;
  /** Files that wait, but for followed ones that have only their latest lines to go. */
  backlog(): number;
  oldestAt(): number | null;
  /** Resolves to those that are left, once the steps under way have ended. */
  stop(): Promise<Job[]>;
}

function isAhead(job: Queued, other: Queued): boolean {
  return job.followed === other.followed ? job.rank > other.rank : job.followed;
}

/** Takes one step at a time of whichever files matter most, so a live file waits for one batch at most. */
export function createJobs(lanes: Lanes, step: (job: Job) => Promise<void>, onChange: () => void): Jobs {
  const jobs = new Map<string, Queued>();
  const underWay = new Map<string, { job: Queued; ended: Promise<void> }>();
  let turns = 0;
  let planned = false;
  let betweenWaves = false;
  let stopped = false;

  function mostUrgent(): Queued | null {
    const roomForBacklog = [...underWay.values()].filter(({ job }) => !job.followed).length < lanes.backlog;
    let best: Queued | null = null;
    for (const job of jobs.values()) {
      if (underWay.has(job.path) || !(job.followed ? !betweenWaves : roomForBacklog)) continue;
      if (!best || isAhead(job, best)) best = job;
    }
    return best;
  }

  function begin(job: Queued): void {
    const ended = step(job).then(() => {
      underWay.delete(job.path);
      job.steps++;
      if (job.followed) job.rank = --turns;
      plan();
    });
    underWay.set(job.path, { job, ended });
  }

  function fillLanes(): void {
    planned = false;
    let wave = false;
    while (!stopped && underWay.size < lanes.all) {
      const job = mostUrgent();
      if (!job) break;
      begin(job);
      wave ||= job.followed;
    }
    if (wave && lanes.waveMs) {
      betweenWaves = true;
      setTimeout(() => {
        betweenWaves = false;
        plan();
      }, lanes.waveMs);
    }
    onChange();
  }

  /** The pause also lets a listing finish, so that the newest file is known. */
  function plan(): void {
    if (!planned) setImmediate(fillLanes);
    planned = true;
  }

  return {
    add(path, followed, modifiedAt) {
      const job = jobs.get(path) ?? {
        path,
        reading: null,
        followed,
        rank: --turns,
        steps: 0,
        queuedAt: Date.now(),
      };
      if (!job.followed) job.rank = Math.max(job.rank, modifiedAt);
      jobs.set(path, job);
      plan();
    },
    remove: (path) => void jobs.delete(path),
    backlog: () => [...jobs.values()].filter(({ followed, steps }) => !followed || steps > 0).length,
    oldestAt: () => jobs.values().next().value?.queuedAt ?? null,
    async stop() {
      stopped = true;
      await Promise.all([...underWay.values()].map(({ ended }) => ended));
      return [...jobs.values()];
    },
  };
}
