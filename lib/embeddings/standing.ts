import type { Runtime } from "@/lib/core/context";
import { type Endpoint, endpointOf } from "@/lib/models/endpoint";
import { faultOf } from "@/lib/models/faults";
import type { Retrieval } from "@/lib/models/views";
import { currentSpace, type Space } from "./space";

export const MODEL_CHANGED = "The embedding model has changed, and memories are being embedded again.";
const FIRST_FILL = "Memories are still being embedded.";

export type Standing = Retrieval & { usable?: { endpoint: Endpoint; space: Space } };

export function byWords(fallbackReason: string): Retrieval {
  return { retrievalMode: "lexical", fallbackReason };
}

/** Whether meaning can be searched, as far as is known without calling the endpoint. */
export async function standingOf(ctx: Runtime): Promise<Standing> {
  const endpoint = await endpointOf(ctx, "embeddings");
  if (!endpoint) return { retrievalMode: "lexical" };
  const fault = endpoint.flaw ?? (await faultOf(ctx.store.read, endpoint))?.message;
  if (fault) return byWords(fault);
  const space = await currentSpace(ctx.store.read);
  if (!space) return byWords(FIRST_FILL);
  if (space.model !== endpoint.model) return byWords(MODEL_CHANGED);
  if (!space.filled) return byWords(space.successor ? MODEL_CHANGED : FIRST_FILL);
  return { retrievalMode: "hybrid", usable: { endpoint, space } };
}
