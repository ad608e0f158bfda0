import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import type { Person, Tx } from "@/lib/db/types";
import { roleSchema } from "../caller";
import { personViewSchema } from "../views";
import { ADMIN_WHO_CAN_SIGN_IN, getPersonRow, viewOfPerson } from "./rows";

async function requireNotLastAdmin(tx: Tx, person: Person): Promise<void> {
  const admins = await tx.person.findMany({ where: ADMIN_WHO_CAN_SIGN_IN, select: { id: true }, take: 2 });
  if (admins.length !== 1 || admins[0]?.id !== person.id) return;
  throw new WatchbillError(
    "conflict",
    `${person.name} is the only admin who can sign in. Make somebody else an admin first.`,
  );
}

export const changeRole = defineOperation({
  name: "person.role",
  summary: "Change a person's role, from their next request on.",
  allow: ["admin"],
  input: z.strictObject({ name: z.string().max(200), role: roleSchema }),
  output: personViewSchema,
  run: (ctx, { name, role }) =>
    ctx.store.write(async (tx) => {
      const person = await getPersonRow(tx, name);
      if (person.role === role) return viewOfPerson(person);
      await requireNotLastAdmin(tx, person);
      await recordAudit(tx, ctx, "person.role", person.name, `${person.role} to ${role}`);
      await recordChange(tx, ctx, "settings");
      return viewOfPerson(await tx.person.update({ where: { id: person.id }, data: { role } }));
    }),
});

export const removePerson = defineOperation({
  name: "person.remove",
  summary: "Remove a person, ending their sessions and links. Tokens that they created keep working.",
  allow: ["admin"],
  input: z.strictObject({ name: z.string().max(200) }),
  output: z.object({ name: z.string() }),
  run: (ctx, { name }) =>
    ctx.store.write(async (tx) => {
      const person = await getPersonRow(tx, name);
      await requireNotLastAdmin(tx, person);
      await tx.accessLink.deleteMany({ where: { personId: person.id } });
      await tx.person.update({
        where: { id: person.id },
        data: {
          removedAt: ctx.now(),
          passwordHash: null,
          githubLogin: null,
          githubId: null,
          sessionEpoch: { increment: 1 },
        },
      });
      await recordAudit(tx, ctx, "person.remove", person.name);
      await recordChange(tx, ctx, "settings");
      return { name: person.name };
    }),
});
