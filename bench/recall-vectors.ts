import type { Context } from "@/lib/core/context";
import { nearest } from "@/lib/embeddings/nearest";
import { currentSpace } from "@/lib/embeddings/space";
import { keepEmbeddings } from "@/lib/embeddings/upkeep";
import { cosine, pack, sketchOf, unpack } from "@/lib/embeddings/vector";
import { setEndpoint } from "@/lib/models/configure";
import { addSeat } from "@/lib/seats/add";
import { startModelEndpoint } from "@/tests/support/model-endpoint";
import { DIALECTS, withBenchStore } from "./recall/bench-store";
import { Dice, times } from "./recovery/dice";
import { median, type Result } from "./result";

const MEMORIES = 100_000;
const DIMENSIONS = 768;
const TOPICS = 500;
const BATCH = 2000;
const QUERIES = 20;
const RESULTS = 10;

/** As with real models, all share a direction, and those of one topic another. */
function vectorMaker(): () => number[] {
  const dice = new Dice("vectors");
  const noise = (): number[] => times(DIMENSIONS, () => dice.fraction() - 0.5);
  const common = noise();
  const topics = times(TOPICS, noise);
  return () => {
    const topic = dice.pick(topics);
    return common.map((value, at) => value + 0.7 * (topic[at] ?? 0) + 0.7 * (dice.fraction() - 0.5));
  };
}

/** Written as rows, so that the endpoint is not what is measured. Gives them in the order of their `seq`. */
async function loadVectors(system: Context, next: () => number[]): Promise<Int8Array[]> {
  const { id: seatId } = await addSeat.invoke(system, { name: "ada", harness: "claude-code" });
  const { id: projectId } = await system.store.read.project.findFirstOrThrow();
  const space = (await currentSpace(system.store.read))?.id ?? "";
  const blank = { kind: "note", seatId, projectId, at: system.now(), prompt: "", thought: "", response: "" };
  const all: Int8Array[] = [];
  for (let from = 1; from <= MEMORIES; from += BATCH) {
    const memories = times(BATCH, (at) => ({
      ...blank,
      seq: from + at,
      id: `m${from + at}`,
      tools: [],
      files: [],
      refs: [],
    }));
    const vectors = memories.map(({ seq }) => {
      const vector = next();
      return { memorySeq: seq, space, sketch: sketchOf(vector), vector: pack(vector) };
    });
    all.push(...vectors.map(({ vector }) => unpack(vector)));
    await system.store.write(async (tx) => {
      await tx.memory.createMany({ data: memories });
      await tx.memoryVector.createMany({ data: vectors });
    });
  }
  return all;
}

async function timed<T>(work: () => T | Promise<T>, into: number[]): Promise<T> {
  const start = performance.now();
  const result = await work();
  into.push(performance.now() - start);
  return result;
}

async function measure(system: Context): Promise<Result> {
  const endpoint = await startModelEndpoint();
  try {
    const next = vectorMaker();
    const known = new Map<string, number[]>();
    endpoint.vectorOf = (text) => known.get(text) ?? known.set(text, next()).get(text) ?? [];
    await setEndpoint(system, { kind: "embeddings", url: endpoint.url, model: "stand-in" });
    await keepEmbeddings(system);
    const all = await loadVectors(system, next);
    await keepEmbeddings(system);

    const [ours, exact]: [number[], number[]] = [[], []];
    let agreed = 0;
    for (const query of times(QUERIES, (at) => `query ${at}`)) {
      const { memories } = await timed(() => nearest(system, query, {}, RESULTS), ours);
      const wanted = endpoint.vectorOf(query);
      const cosines = await timed(() => Float64Array.from(all, (vector) => cosine(wanted, vector)), exact);
      const tenth = cosines.sort().at(-RESULTS) ?? 1;
      agreed += memories.filter(({ similarity }) => similarity >= tenth).length;
    }
    const share = agreed / (QUERIES * RESULTS);
    return {
      name: `The nearest ${RESULTS} of ${MEMORIES.toLocaleString("en")} vectors of ${DIMENSIONS} dimensions, ${system.store.dialect}`,
      measured: `median ${median(ours).toFixed(0)} ms, ${(median(ours) / median(exact)).toFixed(2)} times an exact scan in memory, with ${(100 * share).toFixed(1)}% of its results`,
      target: "faster than the scan, with 95% of its results",
      met: median(ours) < median(exact) && share >= 0.95,
    };
  } finally {
    endpoint.close();
  }
}

export async function benchRecallVectors(): Promise<Result[]> {
  const results: Result[] = [];
  for (const dialect of DIALECTS) results.push(await withBenchStore(dialect, measure));
  return results;
}
