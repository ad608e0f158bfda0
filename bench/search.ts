import { asSystem, type Context } from "@/lib/core/context";
import { openRuntime } from "@/lib/core/open-runtime";
import { indexBacklog } from "@/lib/search/index/backlog";
import { median, p95, type Result } from "./result";
import { timeScan, timeSearches } from "./search/measure";

const TARGET_MS = 100;

async function measure(ctx: Context, megabytes: number): Promise<Result> {
  const timings = await timeSearches(ctx);
  const scanMs = await timeScan(ctx);
  const times = timings.map(({ ms }) => ms);
  const [slowest] = [...new Set(timings.map(({ kind }) => kind))]
    .map((kind) => ({ kind, ms: median(timings.filter((one) => one.kind === kind).map(({ ms }) => ms)) }))
    .sort((a, b) => b.ms - a.ms);
  const answered = timings.filter(({ results }) => results > 0).length;
  return {
    name: `${timings.length} searches of ${megabytes.toLocaleString("en")} MB of transcripts, of which ${answered} find something`,
    measured: [
      `p95 ${p95(times).toFixed(0)} ms (median ${median(times).toFixed(0)}, p95 of CPU time ${p95(timings.map(({ cpuMs }) => cpuMs)).toFixed(0)})`,
      `1/${(scanMs / p95(times)).toFixed(0)} of the ${(scanMs / 1000).toFixed(1)} s that a scan of the archive takes`,
      `slowest kind: ${slowest?.kind}, median ${slowest?.ms.toFixed(0)} ms`,
    ].join("; "),
    target: `p95 under ${TARGET_MS} ms`,
    met: p95(times) < TARGET_MS,
  };
}

/** On the store that the `import` benchmark has filled in `home`, which at 2 GB takes minutes. */
export async function benchSearch(home: string, megabytes: number): Promise<Result> {
  const { runtime } = await openRuntime({ HOME: home, PATH: process.env.PATH });
  try {
    const ctx = asSystem(runtime);
    await indexBacklog(ctx);
    return await measure(ctx, megabytes);
  } finally {
    await runtime.store.close();
  }
}
