import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { VERSION } from "@/lib/core/version";
import { standingOf } from "@/lib/embeddings/standing";
import { mailboxOf } from "@/lib/mail/address";
import { mailboxPreviewSchema, previewMailbox } from "@/lib/mail/preview";
import { endpointView } from "@/lib/models/status";
import { type EndpointView, retrievalSchema } from "@/lib/models/views";
import { whereabouts } from "./whereabouts";

const providerSchema = z.object({ model: z.string().nullable(), fault: z.string().nullable() }).nullable();

function providerOf({ source, model, fault }: EndpointView): z.infer<typeof providerSchema> {
  return source === "none" ? null : { model, fault: fault?.message ?? null };
}

export const healthcheck = defineOperation({
  name: "memory.healthcheck",
  summary: "Whether Watchbill is up, and whom it takes you for.",
  allow: ["seat", "viewer"],
  // Neo's takes timeouts for probes that have no counterpart here.
  input: z.object({}),
  output: z.object({
    status: z.literal("healthy"),
    timestamp: z.string(),
    version: z.string(),
    uptime: z.number(),
    database: z.object({ connected: z.literal(true), dialect: z.string() }),
    identity: z.object({ agentIdentity: z.string(), kind: z.string(), project: z.string().nullable() }),
    session: z.object({ currentId: z.string().nullable() }),
    providers: z.object({ embedding: providerSchema, summary: providerSchema }),
    features: retrievalSchema,
    details: z.array(z.string()),
    mailbox: mailboxPreviewSchema,
  }),
  async run(ctx) {
    const { caller, store } = ctx;
    const here = await whereabouts(store.read, ctx);
    const { retrievalMode, fallbackReason } = await standingOf(ctx);
    const details = [
      here && !here.session && "No live transcript of this seat is being watched.",
      fallbackReason && `Recall is by words alone. ${fallbackReason}`,
    ];
    return {
      status: "healthy" as const,
      timestamp: ctx.now().toISOString(),
      version: VERSION,
      uptime: Math.round(process.uptime()),
      database: { connected: true as const, dialect: store.dialect },
      identity: { agentIdentity: `@${caller.name}`, kind: caller.kind, project: here?.project.name ?? null },
      session: { currentId: here?.session?.externalId ?? null },
      providers: {
        embedding: providerOf(await endpointView(ctx, "embeddings")),
        summary: providerOf(await endpointView(ctx, "chat")),
      },
      features: { retrievalMode, fallbackReason },
      details: details.filter((detail) => typeof detail === "string"),
      mailbox: await previewMailbox(store.read, mailboxOf(caller)),
    };
  },
});
