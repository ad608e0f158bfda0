import { z } from "zod";
import type { Caller } from "@/lib/auth/caller";
import { requireSeat } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import type { Memory } from "@/lib/db/types";
import { limitSchema, querySchema } from "./fields";
import { type Recalled, recallMemories } from "./fuse";
import { termsOf } from "./query";
import { isAuthor, recallProjectId } from "./visibility";

/** Neo's tiers, most trusted first. A memory here is the caller's own or a peer's. */
const TRUST_TIERS = [
  "system",
  "repo-trusted",
  "owner",
  "self",
  "peer-trusted",
  "internal-authored",
  "external",
  "unclassified",
] as const;

export const recallSchema = z.strictObject({
  query: querySchema,
  nResults: limitSchema(10, 100),
  memorySharing: z.enum(["private", "team", "legacy"]).default("team").describe("private: only your own."),
  minTrustTier: z.enum(TRUST_TIERS).optional(),
});

export const relevanceSchema = z.object({
  trustTier: z.enum(["self", "peer-trusted"]),
  distance: z.number(),
  relevanceScore: z.number(),
});

type Asked = z.output<typeof recallSchema>;

/** Null when no memory is trusted enough. */
export async function recallScope(
  ctx: Context,
  { memorySharing, minTrustTier = "unclassified" }: Asked,
): Promise<{ seatId?: string; projectId?: string } | null> {
  if (TRUST_TIERS.indexOf(minTrustTier) < TRUST_TIERS.indexOf("self")) return null;
  return memorySharing === "private" || minTrustTier === "self"
    ? { seatId: requireSeat(ctx.caller).id }
    : { projectId: await recallProjectId(ctx) };
}

/** The search behind both of the agents' query tools. */
export async function recall(ctx: Context, asked: Asked, sessionId?: string): Promise<Recalled> {
  const { query: question, nResults: limit } = asked;
  const scope = await recallScope(ctx, asked);
  if (!scope) return { retrievalMode: "lexical", memories: [] };
  return recallMemories(
    ctx,
    { ...scope, sessionId, terms: termsOf(question), question, limit },
    { text: question },
  );
}

/** Neo gives a distance, and a score of 1 / (1 + distance). Here both follow from the ranking's score. */
export function relevanceOf(
  caller: Caller,
  memory: Pick<Memory, "seatId"> & { score: number },
): z.infer<typeof relevanceSchema> {
  const distance = Number((1 / memory.score).toPrecision(6));
  return {
    trustTier: isAuthor(caller, memory) ? "self" : "peer-trusted",
    distance,
    relevanceScore: Number((1 / (1 + distance)).toPrecision(6)),
  };
}
