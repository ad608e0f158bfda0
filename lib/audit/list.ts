import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields, toPage } from "@/lib/core/paging";
import { auditListSchema, outcomeSchema } from "./views";

export const listAudit = defineOperation({
  name: "audit.list",
  summary: "List actions, denials and settings changes, newest first.",
  allow: ["admin"],
  input: z.strictObject({ ...pageFields(50, 500), outcome: outcomeSchema.optional() }),
  output: auditListSchema,
  async run(ctx, { limit, cursor, outcome }) {
    const found = await ctx.store.read.auditEntry.findMany({
      where: { outcome, id: { lt: decodeCursor(cursor, z.int32()) } },
      orderBy: { id: "desc" },
      take: limit + 1,
    });
    const { rows, nextCursor } = toPage(found, limit, (last) => encodeCursor(last.id));
    const entries = rows.map(({ actorKind, actorName, ...entry }) => ({
      ...entry,
      at: entry.at.toISOString(),
      times: entry.times ?? 1,
      lastAt: (entry.lastAt ?? entry.at).toISOString(),
      actor: { kind: actorKind, name: actorName },
      outcome: outcomeSchema.parse(entry.outcome),
    }));
    return { entries, nextCursor };
  },
});
