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

async function work(ctx: Runtime, endpoint: Endpoint, faulty: boolean): Promise<void> {
  const known = await currentSpace(ctx.store.read);
  let space = faulty || known?.model !== endpoint.model ? await greet(ctx, endpoint) : known;
  if (faulty) {
    // It is well again only when a search could wait for it.
    await embed(endpoint, [], QUICK_MS);
    await ctx.store.write((tx) => clearFault(tx, ctx, "embeddings"));
  }
  for (let more = true; more; ) {
    await measureDrift(ctx, endpoint, space.id);
    more = await fillSome(ctx, endpoint, () => isStillSet(ctx, endpoint));
    space = (await currentSpace(ctx.store.read)) ?? space;
    await sketchesOf(ctx.store, space.id).catchUp();
  }
}

/** All the calls to the embeddings endpoint but a query's. It resumes from what the store lacks. */
export async function keepEmbeddings(ctx: Runtime): Promise<void> {
  const endpoint = await endpointOf(ctx, "embeddings");
  const fault = endpoint && (await faultOf(ctx.store.read, endpoint));
  if (!endpoint || endpoint.flaw || (fault && fault.retryAt > ctx.now().getTime())) return forgetDrift(ctx);
  try {
    await work(ctx, endpoint, fault !== null);
  } catch (error) {
    if (!(error instanceof ModelFault)) throw error;
    await noteFault(ctx, endpoint, error.message, fault);
    await forgetDrift(ctx);
  }
}
