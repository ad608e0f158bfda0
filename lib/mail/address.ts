import { z } from "zod";
import type { Caller } from "@/lib/auth/caller";
import type { Audience } from "@/lib/auth/permissions";
import { WatchbillError } from "@/lib/core/errors";
import { clip } from "@/lib/core/text";
import type { Message, Reader } from "@/lib/db/types";
import { findSeat } from "@/lib/seats/find";

export const BROADCAST = "AGENT:*";

/** Whoever has a mailbox: a seat, a person or a script. */
export interface Party {
  id: string;
  name: string;
  /** Only a seat has one. */
  projectId?: string;
}

export const addressSchema = z.string().trim().min(1).max(200);

/** Those who have a mailbox that they may write from. */
export const CORRESPONDENTS: readonly Audience[] = ["seat", "operator"];

/** A reader sends nothing, and still has to be able to clear what is sent to them. */
export const RECIPIENTS: readonly Audience[] = ["seat", "reader"];

export function mailboxOf(caller: Caller): string {
  return "id" in caller ? caller.id : caller.kind;
}

export function isBroadcast(address: string): boolean {
  return address.trim().toUpperCase() === BROADCAST;
}

/** A seat comes before a person of the same name, unless that person wrote the message being answered. */
async function findParty(
  db: Reader,
  caller: Caller,
  address: string,
  answering: Message | null = null,
): Promise<Party | null> {
  const name = address.trim().replace(/^@/, "").normalize("NFC");
  if (name.toLowerCase() === "me") return { id: mailboxOf(caller), name: caller.name };
  if (
    answering &&
    answering.senderKind !== "seat" &&
    [answering.senderName, answering.senderId].includes(name)
  ) {
    return { id: answering.senderId, name: answering.senderName };
  }
  const known =
    (await findSeat(db, name)) ??
    (await db.person.findFirst({
      where: { OR: [{ id: name }, { name: { in: [name, name.toLowerCase()] } }], removedAt: null },
    }));
  if (known) return known;
  // A script has no roster entry, and can be written to once it has written.
  const fromScript = await db.message.findFirst({
    where: { senderKind: "script", senderName: name },
    select: { senderId: true },
    orderBy: { seq: "desc" },
  });
  return fromScript && { id: fromScript.senderId, name };
}

export async function getParty(
  db: Reader,
  caller: Caller,
  address: string,
  answering: Message | null = null,
): Promise<Party> {
  const party = await findParty(db, caller, address, answering);
  if (party) return party;
  throw new WatchbillError(
    "not_found",
    `Unknown recipient "${clip(address, 80)}". Use @me, ${BROADCAST}, or the @name of a person or a seat; who_is_online lists them.`,
  );
}
