import { z } from "zod";
import type { Endpoint } from "@/lib/models/endpoint";
import { ask, ModelFault } from "@/lib/models/request";

const MAX_DIMENSIONS = 16_384;

/** For a search, which falls back to words, and for the background, where a model may first have to load. */
export const QUICK_MS = 2000;
export const PATIENT_MS = 60_000;

/** Sent with every request. Its vector gives away a model that was swapped behind the same name. */
const PROBE = "Watchbill checks which embedding model answers: harbour, lantern, compiler, 1847.";

const isVector = (value: unknown): boolean =>
  Array.isArray(value) && value.length > 0 && value.length <= MAX_DIMENSIONS && value.every(Number.isFinite);

const answerSchema = z.object({
  data: z.array(z.object({ index: z.number().optional(), embedding: z.custom<number[]>(isVector) })),
});

export interface Embedded {
  vectors: number[][];
  probe: number[];
}

export async function embed(
  endpoint: Endpoint,
  texts: readonly string[],
  timeoutMs: number,
): Promise<Embedded> {
  const input = [...texts, PROBE];
  const { data } = await ask(endpoint, { input, encoding_format: "float" }, answerSchema, timeoutMs);
  const vectors = data.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => embedding);
  const probe = vectors.pop();
  if (probe && vectors.length === texts.length && vectors.every(({ length }) => length === probe.length))
    return { vectors, probe };
  throw new ModelFault("The embeddings endpoint did not give one vector of one size for each text.", true);
}
