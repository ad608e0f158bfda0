import { z } from "zod";
import { WatchbillError } from "@/lib/core/errors";
import type { Reader } from "@/lib/db/types";

const MAX_NAME_LENGTH = 64;
const ROOM_FOR_SUFFIX = 8;
const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*$/u;
const SEAT_ID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

function canonical(name: string): string {
  return name.trim().replace(/^@/, "").normalize("NFC").toLowerCase();
}

export const seatNameSchema = z
  .string()
  .overwrite(canonical)
  .max(MAX_NAME_LENGTH, `A seat's name has at most ${MAX_NAME_LENGTH} characters.`)
  .regex(
    NAME,
    "A seat's name has letters, digits, dots, dashes and underscores, and starts with a letter or digit.",
  );

/** How a request points at a seat: its name, id or former name. */
export const seatKeySchema = z.string().trim().min(1).max(200);

/** Seats and people share one address space, since mail goes to `@name`. */
async function objectionTo(db: Reader, name: string, ownerId: string | null): Promise<string | null> {
  if (name === "me") return `"me" is reserved: @me is how a seat writes to itself. Choose another name.`;
  if (SEAT_ID.test(name)) return `"${name}" would be taken for a seat's id. Choose another name.`;

  const holder = await db.seat.findFirst({
    where: { OR: [{ name }, { formerNames: { some: { name } } }] },
    select: { id: true, name: true },
  });
  if (holder && holder.id !== ownerId) {
    return holder.name === name
      ? `There is already a seat "${name}". Choose another name; for a new token for that seat, see Settings.`
      : `"${name}" is a former name of the seat "${holder.name}", and still reaches it. Choose another name.`;
  }
  const people = await db.person.findMany({ select: { name: true } });
  return people.some((person) => canonical(person.name) === name)
    ? `"${name}" is a person's name, and mail to @${name} could mean either. Choose another name.`
    : null;
}

export async function isFreeName(db: Reader, name: string): Promise<boolean> {
  return (await objectionTo(db, name, null)) === null;
}

/** `ownerId` is the seat that is to bear the name, which may take back one of its own. */
export async function requireFreeName(db: Reader, name: string, ownerId: string | null): Promise<void> {
  const objection = await objectionTo(db, name, ownerId);
  if (objection) throw new WatchbillError("conflict", objection);
}

/** The nearest valid name to any text, such as a folder's name. */
export function toSeatName(text: string): string {
  const slug = canonical(text)
    .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "-")
    .replace(/^[^\p{L}\p{N}]+/u, "")
    .slice(0, MAX_NAME_LENGTH - ROOM_FOR_SUFFIX)
    .replace(/[\uD800-\uDBFF]$/, "")
    .replace(/[._-]+$/, "");
  return canonical(slug) || "seat";
}

/** `wanted` made valid, with `-2`, `-3` and so on added while it is taken. */
export async function freeSeatName(db: Reader, wanted: string): Promise<string> {
  const base = toSeatName(wanted);
  const alike = await db.seat.findMany({ where: { name: { startsWith: base } }, select: { name: true } });
  const taken = new Set(alike.map((seat) => seat.name));
  for (let attempt = 1; ; attempt++) {
    const name = attempt === 1 ? base : `${base}-${attempt}`;
    if (!taken.has(name) && (await isFreeName(db, name))) return name;
  }
}
