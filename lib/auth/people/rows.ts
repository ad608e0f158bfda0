import type { Context, Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { clip } from "@/lib/core/text";
import type { Person, Prisma, Reader, Tx } from "@/lib/db/types";
import { type Caller, type Role, roleSchema } from "../caller";
import type { PersonView } from "../views";
import { foldName, requireNoSeatNamed } from "./names";

/** An invitation that nobody has taken up does not count. */
export const ADMIN_WHO_CAN_SIGN_IN: Prisma.PersonWhereInput = {
  role: "admin",
  removedAt: null,
  OR: [{ passwordHash: { not: null } }, { githubId: { not: null } }],
};

export function callerOf({ id, name, role }: Person): Caller {
  return { kind: "person", id, name, role: roleSchema.parse(role) };
}

export function asPerson(runtime: Runtime, person: Person): Context {
  return { ...runtime, caller: callerOf(person) };
}

export function viewOfPerson(person: Person): PersonView {
  return {
    id: person.id,
    name: person.name,
    role: roleSchema.parse(person.role),
    joined: person.passwordHash !== null || person.githubId !== null,
    hasPassword: person.passwordHash !== null,
    githubLogin: person.githubLogin,
    createdAt: person.createdAt.toISOString(),
    lastSignInAt: person.lastSignInAt?.toISOString() ?? null,
  };
}

/** By name or id. */
export async function getPersonRow(db: Reader, key: string): Promise<Person> {
  const name = foldName(key);
  const person = await db.person.findFirst({ where: { removedAt: null, OR: [{ id: name }, { name }] } });
  if (person) return person;
  throw new WatchbillError(
    "not_found",
    `Nobody is called "${clip(key, 80)}". Settings, People lists everyone.`,
  );
}

/** A removed person's row is kept, so that no seat takes the name, and is used again if they come back. */
export async function addPerson(
  tx: Tx,
  runtime: Runtime,
  fields: { name: string; role: Role; passwordHash?: string; githubLogin?: string },
): Promise<Person> {
  const { name } = fields;
  await requireNoSeatNamed(tx, name);
  if (await tx.person.findFirst({ where: { name, removedAt: null } })) {
    throw new WatchbillError("conflict", `Somebody is already called "${name}". Choose another name.`);
  }
  const fresh = { ...fields, createdAt: runtime.now(), removedAt: null, lastSignInAt: null };
  return tx.person.upsert({ where: { name }, create: fresh, update: fresh });
}
