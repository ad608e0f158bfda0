import type { Runtime } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import { within } from "@/lib/core/within";
import type { Store } from "@/lib/db/types";
import type { SizeView } from "./views";

/** By table. The first that matches has it. */
const PARTS: [string, RegExp][] = [
  ["Search indexes", /^(Search|Memory(Index|Characters))/],
  ["Transcripts", /^(Archive|Source$|Session$)/],
  ["Embeddings", /^MemoryVector$/],
  ["Memories and summaries", /^(Memory|Summary)$/],
  ["Mail", /^(Message|Delivery|Commitment)$/],
  ["Health and usage history", /^(HealthSample|ModelCall|UsageSlot|LevelChange|LaneTaken|Compaction)$/],
  ["Recoveries and checkpoints", /^(Recovery|Checkpoint)$/],
  ["Seats, settings and logs", /./],
];
const OVERHEAD = { sqlite: "Free pages and write-ahead log", postgres: "PostgreSQL's catalogues" };

const FRESH_FOR_MS = 60_000;
/** Measuring SQLite reads the whole file, so it takes at most this share of the time that the page is open. */
const MAX_SHARE = 0.01;
const PATIENCE_MS = 1500;

interface Measurement {
  latest: Pick<SizeView, "parts" | "measuredAt">;
  nextAt: number;
  running: Promise<void>;
}

const measurements = new WeakMap<Store, Measurement>();

async function measure({ store, now }: Runtime, into: Measurement): Promise<void> {
  const began = performance.now();
  into.nextAt = Number.POSITIVE_INFINITY;
  try {
    const sizes = new Map<string, number>();
    let accounted = 0;
    for (const [table, bytes] of Object.entries(await store.size.byTable())) {
      const name = PARTS.find(([, tables]) => tables.test(table))?.[0] ?? table;
      sizes.set(name, (sizes.get(name) ?? 0) + bytes);
      accounted += bytes;
    }
    const parts = [...sizes].map(([name, bytes]) => ({ name, bytes })).sort((a, b) => b.bytes - a.bytes);
    parts.push({ name: OVERHEAD[store.dialect], bytes: Math.max(0, (await store.size.total()) - accounted) });
    into.latest = { parts, measuredAt: now().toISOString() };
  } catch (error) {
    log.warn({ err: error }, "cannot measure the store");
  }
  into.nextAt = now().getTime() + Math.max(FRESH_FOR_MS, (performance.now() - began) / MAX_SHARE);
}

/** The total is always current. What takes it up is measured in the background, and only when asked for. */
export async function readSize(ctx: Runtime): Promise<SizeView> {
  const measurement = measurements.get(ctx.store) ?? {
    latest: { parts: null, measuredAt: null },
    nextAt: 0,
    running: Promise.resolve(),
  };
  measurements.set(ctx.store, measurement);
  if (ctx.now().getTime() >= measurement.nextAt) measurement.running = measure(ctx, measurement);
  await within(PATIENCE_MS, measurement.running);
  return { bytes: await ctx.store.size.total(), ...measurement.latest };
}
