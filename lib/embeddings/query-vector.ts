import { inBackground } from "@/lib/core/background";
import type { Runtime } from "@/lib/core/context";
import { processWide } from "@/lib/core/process-wide";
import { clip } from "@/lib/core/text";
import type { Endpoint } from "@/lib/models/endpoint";
import { noteFault } from "@/lib/models/faults";
import { ModelFault } from "@/lib/models/request";
import { redactText } from "@/lib/transcripts/redact";
import { embed, QUICK_MS } from "./embed";
import { enterSpace, isOfSpace, type Space } from "./space";
import { MODEL_CHANGED } from "./standing";

const MAX_QUERY = 1000;
const MAX_KEPT = 256;

const kept = processWide("query vectors", () => new Map<string, number[]>());

/** For a caller that cannot wait for the endpoint. */
export function keptVector(space: Space, query: string): number[] | undefined {
  return kept.get(`${space.id} ${query}`);
}

/** The query's vector, or the reason why there is none. A failure is noted for the team. */
export async function embedQuery(
  ctx: Runtime,
  { endpoint, space }: { endpoint: Endpoint; space: Space },
  query: string,
): Promise<number[] | string> {
  try {
    const { vectors, probe } = await embed(endpoint, [clip(redactText(query), MAX_QUERY)], QUICK_MS);
    if (!isOfSpace(space, endpoint, probe)) {
      inBackground(
        "note a change of embedding model",
        ctx.store.write((tx) => enterSpace(tx, ctx, endpoint, probe)),
      );
      return MODEL_CHANGED;
    }
    const [vector = []] = vectors;
    if (kept.size >= MAX_KEPT) kept.delete(kept.keys().next().value ?? "");
    kept.set(`${space.id} ${query}`, vector);
    return vector;
  } catch (error) {
    if (!(error instanceof ModelFault)) throw error;
    inBackground("note a fault of the embeddings endpoint", noteFault(ctx, endpoint, error.message));
    return error.message;
  }
}
