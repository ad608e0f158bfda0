import type { Runtime } from "@/lib/core/context";
import { type Endpoint, endpointOf, isStillSet } from "@/lib/models/endpoint";
import { clearFault, faultOf, noteFault } from "@/lib/models/faults";
import { ModelFault } from "@/lib/models/request";
import { forgetDrift, measureDrift } from "./drift";
import { embed, PATIENT_MS, QUICK_MS } from "./embed";
import { fillSome } from "./fill";
import { sketchesOf } from "./sketches";
import { currentSpace, enterSpace, type Space } from "./space";

async function greet(ctx: Runtime, endpoint: Endpoint): Promise<Space> {
  const { probe } = await embed(endpoint, [], PATIENT_MS);
  return ctx.store.write((tx) => enterSpace(tx, ctx, endpoint, probe));
}

async function work(
  ctx: Runtime,
  endpoint: Endpoint,
  faulty: boolean,
  stopped?: AbortSignal,
): Promise<number> {
  const known = await currentSpace(ctx.store.read);
  let space = faulty || known?.model !== endpoint.model ? await greet(ctx, endpoint) : known;
  if (faulty) {
    // It is well again only when a search could wait for it.
    await embed(endpoint, [], QUICK_MS);
    await ctx.store.write((tx) => clearFault(tx, ctx, "embeddings"));
  }
  const wanted = async (): Promise<boolean> => !stopped?.aborted && isStillSet(ctx, endpoint);
  for (;;) {
    const restMs = await measureDrift(ctx, endpoint, space.id);
    const more = await fillSome(ctx, endpoint, wanted);
    space = (await currentSpace(ctx.store.read)) ?? space;
    await sketchesOf(ctx.store, space.id).catchUp();
    if (!more) return restMs;
  }
}

/** All the calls to the embeddings endpoint but a query's. It resumes from what the store lacks, and returns how long it may rest. */
export async function keepEmbeddings(ctx: Runtime, stopped?: AbortSignal): Promise<number> {
  const endpoint = await endpointOf(ctx, "embeddings");
  const fault = endpoint && (await faultOf(ctx.store.read, endpoint));
  const untilRetry = (fault?.retryAt ?? 0) - ctx.now().getTime();
  if (!endpoint || endpoint.flaw || untilRetry > 0) {
    await forgetDrift(ctx);
    return untilRetry > 0 ? untilRetry : Infinity;
  }
  try {
    return await work(ctx, endpoint, fault !== null, stopped);
  } catch (error) {
    if (!(error instanceof ModelFault)) throw error;
    await noteFault(ctx, endpoint, error.message, fault);
    await forgetDrift(ctx);
    return 0;
  }
}

/** For a replica that does not embed: a recovery uses only sketches that are in memory already. */
export async function warmSketches({ store }: Runtime): Promise<void> {
  const space = await currentSpace(store.read);
  if (space) await sketchesOf(store, space.id).catchUp();
}
