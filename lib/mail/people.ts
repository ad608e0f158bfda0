import { z } from "zod";
import { ROLES } from "@/lib/auth/caller";
import { defineOperation } from "@/lib/core/operation";
import type { Reader } from "@/lib/db/types";
import { findSeat } from "@/lib/seats/find";
import { mailboxOf, RECIPIENTS } from "./address";
import { UNREAD } from "./unread";

export const addresseeSchema = z.object({ name: z.string(), address: z.string(), role: z.string() });
export type Addressee = z.infer<typeof addresseeSchema>;

/** Those who can read what is sent to them. A name that a seat also bears would reach the seat. */
export async function peopleToWriteTo(db: Reader): Promise<Addressee[]> {
  const people = await db.person.findMany({
    where: { removedAt: null, role: { in: ROLES.slice(ROLES.indexOf("reader")) } },
    orderBy: { name: "asc" },
  });
  return Promise.all(
    people.map(async ({ id, name, role }) => ({
      name,
      role,
      address: (await findSeat(db, name)) ? id : `@${name}`,
    })),
  );
}

export const listAddressees = defineOperation({
  name: "mail.people",
  summary: "The people who can be written to, each with an address.",
  allow: RECIPIENTS,
  input: z.strictObject({}),
  output: z.object({ people: z.array(addresseeSchema) }),
  run: async (ctx) => ({ people: await peopleToWriteTo(ctx.store.read) }),
});

export const countOwnUnread = defineOperation({
  name: "mail.unread",
  summary: "How many of your own messages are unread.",
  allow: RECIPIENTS,
  input: z.strictObject({}),
  output: z.object({ unread: z.number() }),
  async run({ store, caller }) {
    return {
      unread: await store.read.delivery.count({ where: { ...UNREAD, recipientId: mailboxOf(caller) } }),
    };
  },
});
