import { z } from "zod";
import { hasRole } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { currentSpace } from "@/lib/embeddings/space";
import { MODEL_CHANGED, standingOf } from "@/lib/embeddings/standing";
import { awaitingModel } from "@/lib/summaries/rewrite";
import { endpointOf } from "./endpoint";
import { faultOf } from "./faults";
import { type EndpointView, type ModelKind, type ModelsView, modelsViewSchema } from "./views";

export async function endpointView(ctx: Context, kind: ModelKind): Promise<EndpointView> {
  const endpoint = await endpointOf(ctx, kind);
  if (!endpoint) return { source: "none", url: null, model: null, hasKey: false, fault: null };
  const { source, url, model, key, flaw } = endpoint;
  const fault = flaw ? { message: flaw, since: null } : await faultOf(ctx.store.read, endpoint);
  return {
    ...{ source, model, hasKey: key !== null },
    url: hasRole(ctx.caller, "admin") ? url : null,
    fault: fault && { message: fault.message, since: fault.since },
  };
}

export async function modelsView(ctx: Context): Promise<ModelsView> {
  const db = ctx.store.read;
  const [embeddings, chat] = [await endpointView(ctx, "embeddings"), await endpointView(ctx, "chat")];
  const { retrievalMode, fallbackReason } = await standingOf(ctx);
  const known = await currentSpace(db);
  const space = known?.model === embeddings.model ? known : null;
  return {
    retrievalMode,
    fallbackReason,
    embeddings: {
      ...embeddings,
      dimensions: space?.dimensions ?? null,
      embedded: space ? await db.memoryVector.count() : 0,
      memories: await db.memory.count(),
      rebuilding: fallbackReason === MODEL_CHANGED,
    },
    chat: {
      ...chat,
      summaries: await db.summary.count(),
      written: await db.summary.count({ where: { source: "model" } }),
      waiting: chat.source === "none" ? 0 : await db.summary.count({ where: awaitingModel(ctx.now()) }),
    },
  };
}

export const getModels = defineOperation({
  name: "models.get",
  summary: "The model endpoints, their faults and progress, and the mode that recall runs in.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({}),
  output: modelsViewSchema,
  run: modelsView,
});
