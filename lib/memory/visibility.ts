import type { Caller } from "@/lib/auth/caller";
import type { Audience } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import type { Memory, Prisma } from "@/lib/db/types";
import { whereabouts } from "./whereabouts";

export const RECALLERS: readonly Audience[] = ["seat", "reader"];

export function isAuthor(caller: Caller, memory: Pick<Memory, "seatId">): boolean {
  return caller.kind === "seat" && caller.id === memory.seatId;
}

/** Thoughts are kept from other seats. A person who may read a memory reads all of it. */
export function thoughtFor(caller: Caller, memory: Pick<Memory, "seatId" | "thought">): string | undefined {
  return caller.kind !== "seat" || isAuthor(caller, memory) ? memory.thought : undefined;
}

/** The project that bounds a seat's recall of others' memories. A person has none. */
export async function recallProjectId(ctx: Context): Promise<string | undefined> {
  return (await whereabouts(ctx.store.read, ctx))?.project.id;
}

/** A seat reads its own memories wherever it made them, and others' in its project. */
export async function readableBy(ctx: Context): Promise<Prisma.MemoryWhereInput> {
  const { caller } = ctx;
  return caller.kind === "seat"
    ? { OR: [{ seatId: caller.id }, { projectId: await recallProjectId(ctx) }] }
    : {};
}

/** The same rule, for a query that is already about one seat's memories. */
export async function projectBounding(ctx: Context, seatId: string): Promise<string | undefined> {
  return isAuthor(ctx.caller, { seatId }) ? undefined : recallProjectId(ctx);
}
