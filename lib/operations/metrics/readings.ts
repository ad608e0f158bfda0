import { performance } from "node:perf_hooks";
import { readLastBackup } from "@/lib/backup/last";
import type { Context } from "@/lib/core/context";
import { VERSION } from "@/lib/core/version";
import { levelSchema } from "@/lib/health/model";
import { readyEntries } from "@/lib/seats/ready";
import { presenceSchema } from "@/lib/seats/views";
import { readBudget } from "../budget";
import { readQueues } from "../queues";

type Sample = readonly [labels: Record<string, string>, value: number | null];

/** A metric as it stands at one scrape. It is a counter if its name ends in `_total`. What is null is left out. */
export type Reading = readonly [name: string, help: string, value: number | null | Sample[]];

const seconds = (iso: string | null | undefined): number | null => (iso ? Date.parse(iso) / 1000 : null);

/** prom-client's own process metrics would sample the event loop a hundred times a second, scraped or not. */
export function processReadings({ store }: Context): Reading[] {
  const { user, system } = process.cpuUsage();
  const { rss, heapUsed } = process.memoryUsage();
  const build = { version: VERSION, node: process.versions.node, database: store.dialect };
  return [
    ["watchbill_build_info", "Always 1.", [[build, 1]]],
    ["process_cpu_seconds_total", "Processor time of all threads.", (user + system) / 1e6],
    ["process_resident_memory_bytes", "Resident memory of all threads.", rss],
    ["process_start_time_seconds", "When the process started.", performance.timeOrigin / 1000],
    ["nodejs_heap_size_used_bytes", "Heap in use by the thread that answers requests.", heapUsed],
    [
      "nodejs_eventloop_active_seconds_total",
      "Time for which that thread was busy.",
      performance.eventLoopUtilization().active / 1000,
    ],
  ];
}

async function seatReadings(ctx: Context): Promise<Reading[]> {
  const seats = await readyEntries(ctx).then((entries) => entries.map(({ view }) => view));
  const tally = (label: string, all: readonly string[], found: readonly string[]): Sample[] =>
    all.map((value) => [{ [label]: value }, found.filter((one) => one === value).length]);
  const [levels, presences] = [
    seats.map(({ health }) => health.level),
    seats.map(({ presence }) => presence),
  ];
  return [
    [
      "watchbill_seats_by_level",
      "Seats on the roster.",
      tally("level", [...levelSchema.options, "unknown"], levels),
    ],
    [
      "watchbill_seats_by_presence",
      "Seats on the roster.",
      tally("presence", presenceSchema.options, presences),
    ],
  ];
}

/** Counted in the store, since collectors in other threads and on other replicas write there too. */
async function ingestReadings({ store: { read: db } }: Context): Promise<Reading[]> {
  const { _count, _sum } = await db.archive.aggregate({ _count: true, _sum: { records: true } });
  const latest = await db.session.findFirst({
    orderBy: { lastActivityAt: "desc" },
    select: { lastActivityAt: true },
  });
  return [
    ["watchbill_archived_sessions", "Sessions in the archive.", _count],
    [
      "watchbill_archived_records",
      "Transcript records in the archive. Only a purge or retention lowers it.",
      _sum.records ?? 0,
    ],
    [
      "watchbill_last_activity_timestamp_seconds",
      "The latest activity of any session.",
      seconds(latest?.lastActivityAt.toISOString()),
    ],
  ];
}

/** The same on every replica. */
export async function storeReadings(ctx: Context): Promise<Reading[]> {
  const [queues, budget, backup] = [
    await readQueues(ctx),
    await readBudget(ctx),
    await readLastBackup(ctx.store.read),
  ];
  const ages = queues.map(
    ({ name, depth, oldestAt }): Sample => [
      { queue: name },
      oldestAt ? (ctx.now().getTime() - Date.parse(oldestAt)) / 1000 : depth === 0 ? 0 : null,
    ],
  );
  return [
    ...(await seatReadings(ctx)),
    ...(await ingestReadings(ctx)),
    [
      "watchbill_queue_depth",
      "What waits in each queue that is in use.",
      queues.map(({ name, depth }) => [{ queue: name }, depth]),
    ],
    ["watchbill_queue_oldest_age_seconds", "The age of the oldest thing that waits.", ages],
    ["watchbill_store_size_bytes", "The database on its disk.", await ctx.store.size.total()],
    [
      "watchbill_github_budget_remaining",
      "What GitHub last said is left. Absent while unknown.",
      budget.remaining,
    ],
    ["watchbill_github_budget_reset_timestamp_seconds", "When GitHub renews it.", seconds(budget.resetAt)],
    [
      "watchbill_last_backup_timestamp_seconds",
      "When the last backup was made. Absent without one.",
      seconds(backup?.at),
    ],
  ];
}
