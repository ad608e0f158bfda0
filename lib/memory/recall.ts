import { z } from "zod";
import type { Caller } from "@/lib/auth/caller";
import { requireSeat } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import type { Memory } from "@/lib/db/types";
import { limitSchema, querySchema } from "./fields";
import { termsOf } from "./query";
import { type FoundMemory, searchMemories } from "./search";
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

/** The search behind both of the agents' query tools. */
export async function recall(
  ctx: Context,
  { query, nResults, memorySharing, minTrustTier = "unclassified" }: z.output<typeof recallSchema>,
  sessionId?: string,
): Promise<FoundMemory[]> {
  if (TRUST_TIERS.indexOf(minTrustTier) < TRUST_TIERS.indexOf("self")) return [];
  const scope =
    memorySharing === "private" || minTrustTier === "self"
      ? { seatId: requireSeat(ctx.caller).id }
      : { projectId: await recallProjectId(ctx) };
  return searchMemories(ctx, { ...scope, sessionId, terms: termsOf(query), limit: nResults });
}

/** Neo gives a distance, and a score of 1 / (1 + distance). Here both follow from the BM25 score. */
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
