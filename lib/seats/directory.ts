import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { decodeCursor, encodeCursor, pageFields, toPage } from "@/lib/core/paging";
import { IS_AGENT } from "./entries";
import { directoryEntrySchema } from "./views";

export const listDirectory = defineOperation({
  name: "seats.directory",
  summary: "Every seat by name, archived ones too, with its folder and when it was last active.",
  allow: ["admin"],
  input: z.strictObject(pageFields(500, 5000)),
  output: z.object({ seats: z.array(directoryEntrySchema), nextCursor: z.string().nullable() }),
  async run(ctx, { limit, cursor }) {
    const after = decodeCursor(cursor, z.string().regex(/^[^\0]*$/));
    const found = await ctx.store.read.seat.findMany({
      where: { ...IS_AGENT, name: { gt: after } },
      include: {
        project: { select: { name: true } },
        latestSession: { select: { lastActivityAt: true } },
        _count: { select: { sessions: { where: { role: "main" } } } },
      },
      orderBy: { name: "asc" },
      take: limit + 1,
    });
    const { rows, nextCursor } = toPage(found, limit, ({ name }) => encodeCursor(name));
    const seats = rows.map(({ id, name, harness, host, dir, ...seat }) => {
      const heard = Math.max(Number(seat.connectedAt), Number(seat.latestSession?.lastActivityAt ?? 0));
      return {
        ...{ id, name, harness, host, dir },
        project: seat.project.name,
        sessions: seat._count.sessions,
        lastActivityAt: heard > 0 ? new Date(heard).toISOString() : null,
        createdAt: seat.createdAt.toISOString(),
        benched: seat.benchedAt !== null,
        archived: seat.archivedAt !== null,
      };
    });
    return { seats, nextCursor };
  },
});
