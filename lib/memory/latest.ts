import type { Context } from "@/lib/core/context";
import { type AuthoredMemory, WITH_AUTHOR } from "./search";
import { projectBounding } from "./visibility";

/** A place in a list ordered by time. Arrival decides between memories of the same millisecond. */
export interface Place {
  at: Date;
  seq: number;
}

export function earlierThan(place: Place | undefined): { at?: { lte: Date }; OR?: object[] } {
  return place ? { at: { lte: place.at }, OR: [{ at: { lt: place.at } }, { seq: { lt: place.seq } }] } : {};
}

/** Those of a seat's memories that the caller may read, newest first. */
export async function latestMemories(
  ctx: Context,
  seatId: string,
  before: Place | undefined,
  take: number,
): Promise<AuthoredMemory[]> {
  const projectId = await projectBounding(ctx, seatId);
  return ctx.store.read.memory.findMany({
    where: { seatId, projectId, ...earlierThan(before) },
    include: WITH_AUTHOR,
    orderBy: [{ at: "desc" }, { seq: "desc" }],
    take,
  });
}
