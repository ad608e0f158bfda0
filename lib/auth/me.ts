import { z } from "zod";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { MAX_PASSWORD_LENGTH } from "./password-limits";
import { hashPassword, newPasswordSchema, verifyPassword } from "./passwords";
import { getPersonRow, viewOfPerson } from "./people/rows";
import { setPassword } from "./set-password";
import { countAttempt } from "./throttle";
import { meViewSchema, personViewSchema } from "./views";

export const getMe = defineOperation({
  name: "me.get",
  summary: "Say who the credential stands for.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({}),
  output: meViewSchema,
  async run({ caller, store }) {
    return {
      kind: caller.kind,
      name: caller.name,
      role: "role" in caller ? caller.role : null,
      person: caller.kind === "person" ? viewOfPerson(await getPersonRow(store.read, caller.id)) : null,
    };
  },
});

export const changePassword = defineOperation({
  name: "password.change",
  summary: "Change your own password, which signs you out everywhere.",
  allow: ["viewer"],
  input: z.strictObject({ current: z.string().max(MAX_PASSWORD_LENGTH), password: newPasswordSchema }),
  output: personViewSchema,
  async run(ctx, { current, password }) {
    if (ctx.caller.kind !== "person") {
      throw new WatchbillError("forbidden", "A token has no password. Sign in to change yours.");
    }
    const { id, name, passwordHash: known } = await getPersonRow(ctx.store.read, ctx.caller.id);
    const wrong = new WatchbillError("forbidden", "The current password is wrong.");
    await countAttempt(ctx, name, null);
    if (!(await verifyPassword(current, known))) throw wrong;
    const passwordHash = await hashPassword(password);
    return ctx.store.write(async (tx) => {
      const person = await getPersonRow(tx, id);
      if (person.passwordHash !== known) throw wrong;
      return viewOfPerson(await setPassword(tx, ctx, person, passwordHash, "password.change"));
    });
  },
});
