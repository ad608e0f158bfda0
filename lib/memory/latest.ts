import type { Context } from "@/lib/core/context";
import type { Prisma } from "@/lib/db/types";
import { type AuthoredMemory, WITH_AUTHOR } from "./search";
import { projectBounding } from "./visibility";

/** A place in a list ordered by time. Arrival decides between memories of the same millisecond. */
export interface Place {
  at: Date;
  seq: number;
}

/** Those of a seat's memories that the caller may read, newest first. */
export async function latestMemories(
  ctx: Context,
  seatId: string,
  before: Place | undefined,
  take: number,
): Promise<AuthoredMemory[]> {
  const earlier: Prisma.MemoryWhereInput = before
    ? { at: { lte: before.at }, OR: [{ at: { lt: before.at } }, { seq: { lt: before.seq } }] }
    : {};
  const projectId = await projectBounding(ctx, seatId);
  return ctx.store.read.memory.findMany({
    where: { seatId, projectId, ...earlier },
    include: WITH_AUTHOR,
    orderBy: [{ at: "desc" }, { seq: "desc" }],
    take,
  });
}
