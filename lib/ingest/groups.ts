import { setImmediate, setTimeout as sleep } from "node:timers/promises";

/** Under load, a group waits for more while they keep coming this close together, and for this long at most. */
const GAP_MS = 20;
const LONGEST_WAIT_MS = 120;
const LARGEST_GROUP = 250;

interface Waiting<Job, Result> {
  job: Job;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/**
 * Does jobs in groups, one group at a time, since a group costs little more than one job. A caller that is alone waits
 * for nobody. `run` gives each job's outcome, in their order.
 */
export function inGroups<Job, Result>(
  run: (jobs: Job[]) => Promise<PromiseSettledResult<Result>[]>,
): (job: Job) => Promise<Result> {
  const waiting: Waiting<Job, Result>[] = [];
  let working = false;
  /** When a job last came while another was in hand. */
  let crowdedAt = Number.NEGATIVE_INFINITY;

  async function awaitCompany(since: number): Promise<void> {
    // What is in the sockets already comes in first.
    await setImmediate();
    if (performance.now() - crowdedAt > LONGEST_WAIT_MS) return;
    for (let seen = 0; seen < waiting.length && waiting.length < LARGEST_GROUP; ) {
      if (performance.now() - since > LONGEST_WAIT_MS) return;
      seen = waiting.length;
      await sleep(GAP_MS);
    }
  }

  async function work(): Promise<void> {
    working = true;
    // The time that the last group took counts as waiting.
    for (let since = performance.now(); waiting.length > 0; ) {
      await awaitCompany(since);
      since = performance.now();
      const group = waiting.splice(0, LARGEST_GROUP);
      const outcomes = await run(group.map(({ job }) => job)).catch((reason: unknown) =>
        group.map((): PromiseRejectedResult => ({ status: "rejected", reason })),
      );
      for (const [place, outcome] of outcomes.entries()) {
        if (outcome.status === "fulfilled") group[place]?.resolve(outcome.value);
        else group[place]?.reject(outcome.reason);
      }
    }
    working = false;
  }

  return (job) =>
    new Promise((resolve, reject) => {
      waiting.push({ job, resolve, reject });
      if (working) crowdedAt = performance.now();
      else void work();
    });
}
