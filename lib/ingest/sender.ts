import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import type { Source } from "@/lib/db/types";
import { findSource } from "./sources";
import { findSeatById, findSession } from "./stored";

/** The machine that the caller's files are on. */
export async function hostOf({ caller, store, host }: Context): Promise<string> {
  if (caller.kind === "machine") return caller.host;
  if (caller.kind !== "seat") return host;
  const seat = await findSeatById(store.read, { id: caller.id });
  if (!seat) throw new WatchbillError("not_found", `The seat "${caller.name}" was removed just now.`);
  return seat.host;
}

/** A seat's token adds only to sessions that its hooks have made its own. */
export function requireOwnSession({ caller }: Context, session: { seatId: string } | null): void {
  if (caller.kind !== "seat" || session?.seatId === caller.id) return;
  throw new WatchbillError("forbidden", `That transcript is not of one of ${caller.name}'s sessions.`);
}

export async function findOwnSource(ctx: Context, host: string, path: string): Promise<Source | null> {
  const db = ctx.store.read;
  const source = await findSource(db, host, path);
  if (source && ctx.caller.kind === "seat") {
    requireOwnSession(ctx, await findSession(db, { id: source.sessionId }));
  }
  return source;
}
