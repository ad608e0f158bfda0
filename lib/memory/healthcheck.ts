import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { VERSION } from "@/lib/core/version";
import { mailboxOf } from "@/lib/mail/address";
import { mailboxPreviewSchema, previewMailbox } from "@/lib/mail/preview";
import { whereabouts } from "./whereabouts";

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
    providers: z.object({ embedding: z.null(), summary: z.null() }),
    features: z.object({ retrievalMode: z.literal("lexical") }),
    details: z.array(z.string()),
    mailbox: mailboxPreviewSchema,
  }),
  async run(ctx) {
    const { caller, store } = ctx;
    const here = await whereabouts(store.read, ctx);
    return {
      status: "healthy" as const,
      timestamp: ctx.now().toISOString(),
      version: VERSION,
      uptime: Math.round(process.uptime()),
      database: { connected: true as const, dialect: store.dialect },
      identity: { agentIdentity: `@${caller.name}`, kind: caller.kind, project: here?.project.name ?? null },
      session: { currentId: here?.session?.externalId ?? null },
      providers: { embedding: null, summary: null },
      features: { retrievalMode: "lexical" as const },
      details: here && !here.session ? ["No live transcript of this seat is being watched."] : [],
      mailbox: await previewMailbox(store.read, mailboxOf(caller)),
    };
  },
});
