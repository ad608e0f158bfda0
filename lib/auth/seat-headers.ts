import { recordDenial } from "@/lib/audit/record";
import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { clip, storable } from "@/lib/core/text";
import type { Prisma, Reader, Seat } from "@/lib/db/types";
import { findSeat } from "@/lib/seats/find";
import type { Caller } from "./caller";

/** A header holds only Latin-1, so clients percent-encode the value. */
function headerValue(headers: Headers, name: string): string | null {
  const value = headers.get(name)?.trim();
  if (!value) return null;
  try {
    return storable(decodeURIComponent(value));
  } catch {
    return value;
  }
}

async function seatOfSession(
  db: Reader,
  externalId: string,
  seat: Prisma.SeatWhereInput,
): Promise<Seat | null> {
  const session = await db.session.findFirst({ where: { externalId, seat }, select: { seat: true } });
  return session?.seat ?? null;
}

/** Narrows a machine's token to the seat that the headers name, and a seat's token to one of its sessions. */
export async function narrowToSeat(runtime: Runtime, caller: Caller, headers: Headers): Promise<Caller> {
  const db = runtime.store.read;
  const sessionId = headerValue(headers, "x-watchbill-session");
  if (caller.kind === "seat" && sessionId && (await seatOfSession(db, sessionId, { id: caller.id }))) {
    return { ...caller, sessionId };
  }
  const name = headerValue(headers, "x-watchbill-seat");
  if (caller.kind !== "machine" || !(sessionId || name)) return caller;

  // The session decides: a harness's shared daemon may hand us another session's environment, and so its seat.
  const owner = sessionId ? await seatOfSession(db, sessionId, { host: caller.host }) : null;
  if (owner) return { kind: "seat", id: owner.id, name: owner.name, sessionId };
  const named = name ? await findSeat(db, name) : null;
  if (named?.host === caller.host) return { kind: "seat", id: named.id, name: named.name, sessionId: null };

  const reason = name
    ? `There is no seat "${clip(name, 80)}" on ${caller.host}. \`watchbill status\` lists the seats.`
    : `No seat on ${caller.host} has the session "${clip(sessionId ?? "", 80)}". Watch its folder, or name the seat in X-Watchbill-Seat.`;
  await recordDenial({ ...runtime, caller }, "seat.assume", reason);
  throw new WatchbillError("forbidden", reason);
}
