import { z } from "zod";
import { WatchbillError } from "@/lib/core/errors";
import { type SqlValue, sqlOf } from "@/lib/db/sql";
import type { Prisma, Reader } from "@/lib/db/types";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { slotOf } from "./slots";

export const scopeFields = {
  seat: seatKeySchema.optional(),
  project: z
    .string()
    .min(1)
    .max(500)
    .optional()
    .describe("`owner/name`, or the name of a project that is not on GitHub."),
};

/** A period, which leaves out `until` itself, and the seat and projects that it is narrowed to. */
export interface Scope {
  since: Date;
  until: Date;
  seatId?: string;
  projectIds?: string[];
}

export async function scopeOf(
  db: Reader,
  since: Date,
  until: Date,
  { seat, project }: { seat?: string; project?: string },
): Promise<Scope> {
  const seatId = seat === undefined ? undefined : (await getSeatRow(db, seat)).id;
  if (project === undefined) return { since, until, seatId };
  const projects = await db.project.findMany({
    where: { OR: [{ repo: project.toLowerCase() }, { name: project }] },
    select: { id: true },
  });
  if (projects.length === 0)
    throw new WatchbillError("not_found", `There is no project "${project}". Choose another, or none.`);
  return { since, until, seatId, projectIds: projects.map(({ id }) => id) };
}

export function during({ since, until }: Scope): { gte: Date; lt: Date } {
  return { gte: since, lt: until };
}

export function seatsIn({ seatId, projectIds }: Scope): Prisma.SeatWhereInput {
  return { id: seatId, projectId: projectIds && { in: projectIds } };
}

export function mainSessionsIn({ seatId, projectIds }: Scope): Prisma.SessionWhereInput {
  return { role: "main", seatId, projectId: projectIds && { in: projectIds } };
}

/** Sums the scope's slots, as `u`, of its sessions, as `s`. */
export function sumSlots<Row>(
  db: Reader,
  { since, until, seatId, projectIds }: Scope,
  select: string,
  groupBy: string,
): Promise<Row[]> {
  const conditions = [`u."slot" BETWEEN ? AND ?`, `s."id" = u."sessionId"`];
  const values: SqlValue[] = [
    slotOf(since),
    slotOf(until.getTime() - 1),
    ...(seatId ? [seatId] : []),
    ...(projectIds ?? []),
  ];
  if (seatId) conditions.push(`s."seatId" = ?`);
  if (projectIds) conditions.push(`s."projectId" IN (${projectIds.map(() => "?")})`);
  const statement = `SELECT ${groupBy}, ${select} FROM "UsageSlot" u CROSS JOIN "Session" s WHERE ${conditions.join(" AND ")} GROUP BY ${groupBy}`;
  return sqlOf(db).all<Row>(statement, values);
}
