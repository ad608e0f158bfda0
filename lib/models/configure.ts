import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { seal } from "@/lib/core/seal";
import { plural } from "@/lib/core/text";
import { embed, PATIENT_MS } from "@/lib/embeddings/embed";
import { enterSpace } from "@/lib/embeddings/space";
import { writeSetting } from "@/lib/settings/store";
import { chat } from "./chat";
import {
  baseOf,
  type Endpoint,
  endpointFields,
  endpointOf,
  endpointSetting,
  isStillSet,
  type StoredEndpoint,
  variableOf,
} from "./endpoint";
import { clearFault } from "./faults";
import { ModelFault } from "./request";
import { modelsView } from "./status";
import { modelKindSchema, modelsViewSchema, modelTestSchema } from "./views";

const inputSchema = z.strictObject({
  kind: modelKindSchema,
  ...endpointFields,
  key: endpointFields.key
    .optional()
    .describe("Left out, the stored key is kept for the same address. Empty for none."),
});

async function endpointFrom(
  ctx: Context,
  { kind, url: address, model, key }: z.infer<typeof inputSchema>,
): Promise<Endpoint> {
  const url = baseOf(address);
  const current = await endpointOf(ctx, kind);
  // A key goes only to the address that it was given for.
  const kept = current?.url === url ? current.key : null;
  return { kind, source: "settings", url, model, key: (key ?? kept) || null, flaw: null };
}

export const setEndpoint = defineOperation({
  name: "models.set",
  summary: "Set the embeddings or the chat endpoint. It takes the place of the environment's.",
  allow: ["admin"],
  input: inputSchema,
  output: modelsViewSchema,
  async run(ctx, input) {
    const { kind, url, model, key } = await endpointFrom(ctx, input);
    const stored: StoredEndpoint = { url, model, sealedKey: key && seal(ctx.secret, key) };
    await ctx.store.write(async (tx) => {
      await writeSetting(tx, endpointSetting(kind), stored);
      await clearFault(tx, ctx, kind);
      await recordAudit(tx, ctx, "models.set", kind, `${model} at ${new URL(url).origin}`);
      await recordChange(tx, ctx, "models");
    });
    return modelsView(ctx);
  },
});

export const removeEndpoint = defineOperation({
  name: "models.remove",
  summary: "Forget a stored endpoint. The environment's, if there is one, is used again.",
  allow: ["admin"],
  input: z.strictObject({ kind: modelKindSchema }),
  output: modelsViewSchema,
  async run(ctx, { kind }) {
    if ((await endpointOf(ctx, kind))?.source === "environment") {
      throw new WatchbillError(
        "conflict",
        `The endpoint comes from ${variableOf(kind, "url")}. Unset it and restart Watchbill.`,
      );
    }
    await ctx.store.write(async (tx) => {
      const { count } = await tx.setting.deleteMany({ where: { key: endpointSetting(kind) } });
      if (count === 0) return;
      await recordAudit(tx, ctx, "models.remove", kind);
      await recordChange(tx, ctx, "models");
    });
    return modelsView(ctx);
  },
});

/** What it answered with. An answer from the endpoint in use also ends its fault. */
async function tryOut(ctx: Context, endpoint: Endpoint): Promise<string> {
  const probe = endpoint.kind === "embeddings" ? (await embed(endpoint, [], PATIENT_MS)).probe : null;
  if (
    !probe &&
    !(await chat(endpoint, "This is a test of the connection.", "Reply with one word.", PATIENT_MS))
  )
    throw new ModelFault("The chat endpoint's reply was empty. Try another model.");
  if (await isStillSet(ctx, endpoint)) {
    await ctx.store.write(async (tx) => {
      if (probe) await enterSpace(tx, ctx, endpoint, probe);
      await clearFault(tx, ctx, endpoint.kind);
    });
  }
  return probe ? `a vector of ${plural(probe.length, "dimension")}` : "a reply";
}

export const testEndpoint = defineOperation({
  name: "models.test",
  summary: "Send a fixed sentence to an endpoint, saved or not, and say how it answered.",
  allow: ["admin"],
  input: inputSchema,
  output: modelTestSchema,
  async run(ctx, input) {
    const endpoint = await endpointFrom(ctx, input);
    await ctx.store.write((tx) =>
      recordAudit(tx, ctx, "models.test", input.kind, new URL(endpoint.url).origin),
    );
    const start = performance.now();
    try {
      const answer = await tryOut(ctx, endpoint);
      return {
        ok: true,
        message: `${endpoint.model} gave ${answer} in ${Math.round(performance.now() - start)} ms.`,
      };
    } catch (error) {
      if (!(error instanceof ModelFault)) throw error;
      return {
        ok: false,
        message: error.detail ? `${error.message} It said: ${error.detail}` : error.message,
      };
    }
  },
});
