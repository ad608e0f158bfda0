import { z } from "zod";
import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import type { Person, Reader } from "@/lib/db/types";
import { findOpenLink, linkTokenSchema } from "./links";
import { hashPassword, newPasswordSchema } from "./passwords";
import { viewOfPerson } from "./people/rows";
import { setPassword } from "./set-password";
import { type PersonView, personViewSchema } from "./views";

async function findInvited(db: Reader, token: string, now: Date): Promise<Person | null> {
  const id = (await findOpenLink(db, token, now))?.personId;
  return id ? db.person.findFirst({ where: { id, removedAt: null } }) : null;
}

async function requireInvited(db: Reader, token: string, now: Date): Promise<Person> {
  const person = await findInvited(db, token, now);
  if (person) return person;
  throw new WatchbillError("not_found", "This link is wrong, used or expired. Ask an admin for a new one.");
}

/** Looking does not use the link up: chat programs open links to preview them. */
export async function invitedBy(runtime: Runtime, token: string): Promise<PersonView | null> {
  const person = await findInvited(runtime.store.read, token, runtime.now());
  return person && viewOfPerson(person);
}

export const acceptInvitation = defineOperation({
  name: "person.join",
  summary: "Choose a password with the token of a one-time link.",
  allow: ["anyone"],
  input: z.strictObject({ token: linkTokenSchema, password: newPasswordSchema }),
  output: personViewSchema,
  async run(ctx, { token, password }) {
    await requireInvited(ctx.store.read, token, ctx.now());
    const passwordHash = await hashPassword(password);
    return ctx.store.write(async (tx) => {
      const person = await requireInvited(tx, token, ctx.now());
      const action = viewOfPerson(person).joined ? "password.reset" : "person.join";
      return viewOfPerson(await setPassword(tx, ctx, person, passwordHash, action));
    });
  },
});
