import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import type { Prisma, Reader } from "@/lib/db/types";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { sessionFiltersSchema } from "./views";

const instant = z.iso.datetime({ offset: true });

export const filterFields = {
  seat: seatKeySchema.optional(),
  harness: z.string().max(100).optional(),
  repo: z
    .string()
    .max(500)
    .optional()
    .describe("`owner/name`, or the name of a project that is not on GitHub."),
  since: instant.optional().describe("Sessions that were active at this time or later."),
  until: instant.optional().describe("Sessions that started before this time."),
  compacted: z
    .union([z.boolean(), z.stringbool()])
    .optional()
    .describe("Sessions with compactions, or without."),
};

export async function matching(
  db: Reader,
  { seat, harness, repo, since, until, compacted }: z.output<z.ZodObject<typeof filterFields>>,
): Promise<Prisma.SessionWhereInput> {
  return {
    harness,
    ...(seat !== undefined && { seatId: (await getSeatRow(db, seat)).id }),
    ...(repo !== undefined && { project: { OR: [{ repo: repo.toLowerCase() }, { name: repo }] } }),
    ...(since && { lastActivityAt: { gte: new Date(since) } }),
    ...(until && { startedAt: { lt: new Date(until) } }),
    ...(compacted !== undefined && { compactions: compacted ? { some: {} } : { none: {} } }),
  };
}

export const listSessionFilters = defineOperation({
  name: "sessions.filters",
  summary: "The seats, harnesses and repositories that have sessions.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({}),
  output: sessionFiltersSchema,
  async run(ctx) {
    const db = ctx.store.read;
    const used = { sessions: { some: {} } };
    const seats = await db.seat.findMany({ where: used, select: { name: true, harness: true } });
    const projects = await db.project.findMany({ where: used, select: { name: true } });
    const distinct = (values: string[]): string[] => [...new Set(values)].sort((a, b) => a.localeCompare(b));
    return {
      seats: distinct(seats.map(({ name }) => name)),
      harnesses: distinct(seats.map(({ harness }) => harness)),
      repos: distinct(projects.map(({ name }) => name)),
    };
  },
});
