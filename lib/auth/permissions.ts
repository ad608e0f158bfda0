import { WatchbillError } from "@/lib/core/errors";
import { type Caller, ROLES, type Role, type SeatCaller } from "./caller";

/** A role stands for itself and those above it. */
export type Audience = Role | "seat" | "machine" | "anyone";

interface SeatIdentity {
  id: string;
  name: string;
  host: string;
}

function roleCovers(held: Role, needed: Role): boolean {
  return ROLES.indexOf(held) >= ROLES.indexOf(needed);
}

export function hasRole(caller: Caller, role: Role): boolean {
  return caller.kind === "system" || ("role" in caller && roleCovers(caller.role, role));
}

function standsFor(caller: Caller, seat: SeatIdentity): boolean {
  return (
    (caller.kind === "seat" && caller.id === seat.id) ||
    (caller.kind === "machine" && caller.host === seat.host)
  );
}

/** Text from the seat's transcripts, mail, ledgers and checkpoints. */
export function mayReadTextOf(caller: Caller, seat: SeatIdentity): boolean {
  return hasRole(caller, "reader") || standsFor(caller, seat);
}

export function requireTextOf(caller: Caller, seat: SeatIdentity): void {
  if (mayReadTextOf(caller, seat)) return;
  throw new WatchbillError(
    "forbidden",
    `Reading ${seat.name}'s record needs the reader role or that seat's token.`,
  );
}

export function requireActingFor(caller: Caller, seat: SeatIdentity): void {
  if (hasRole(caller, "operator") || standsFor(caller, seat)) return;
  throw new WatchbillError(
    "forbidden",
    `Acting for ${seat.name} needs the operator role or that seat's token.`,
  );
}

export function requireSeat(caller: Caller): SeatCaller {
  if (caller.kind === "seat") return caller;
  throw new WatchbillError("forbidden", "This needs a seat's token. Get one with `watchbill seat add`.");
}

function belongsTo(caller: Caller, audience: Audience): boolean {
  if (audience === "anyone" || caller.kind === "system") return true;
  return audience === "seat" || audience === "machine" ? caller.kind === audience : hasRole(caller, audience);
}

export function isAmong(caller: Caller, allowed: readonly Audience[]): boolean {
  return allowed.some((audience) => belongsTo(caller, audience));
}

export function checkAudience(caller: Caller, allowed: readonly Audience[], operation: string): void {
  if (isAmong(caller, allowed)) return;
  if (caller.kind === "anonymous") {
    throw new WatchbillError("unauthenticated", "Sign in, or send a token as `Authorization: Bearer TOKEN`.");
  }
  const needs = allowed.map((audience) =>
    audience === "seat" || audience === "machine" ? `a ${audience}'s token` : `the ${audience} role`,
  );
  const has = "role" in caller ? `the ${caller.role} role` : `a ${caller.kind}'s token`;
  throw new WatchbillError(
    "forbidden",
    `${operation} needs ${needs.join(" or ")}; ${caller.name} has ${has}.`,
  );
}
