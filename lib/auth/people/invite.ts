import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { roleSchema } from "../caller";
import { githubSignInOf } from "../github-settings";
import { issueLink } from "../links";
import { invitationViewSchema, linkViewSchema } from "../views";
import { githubLoginSchema, personNameSchema } from "./names";
import { addPerson, getPersonRow, viewOfPerson } from "./rows";

export const invitePerson = defineOperation({
  name: "person.invite",
  summary: "Invite a person, by a one-time link or by their GitHub login.",
  allow: ["admin"],
  input: z.strictObject({
    name: personNameSchema,
    role: roleSchema,
    githubLogin: githubLoginSchema.optional(),
  }),
  output: invitationViewSchema,
  async run(ctx, fields) {
    const { githubLogin } = fields;
    if (githubLogin && !githubSignInOf(ctx.env)) {
      throw new WatchbillError(
        "invalid_input",
        "GitHub sign-in is off. Set WATCHBILL_GITHUB_CLIENT_ID and WATCHBILL_GITHUB_CLIENT_SECRET, or invite by link.",
      );
    }
    return ctx.store.write(async (tx) => {
      const holder = githubLogin ? await tx.person.findUnique({ where: { githubLogin } }) : null;
      if (holder) throw new WatchbillError("conflict", `${holder.name} already has that GitHub login.`);
      const person = await addPerson(tx, ctx, fields);
      const link = githubLogin ? null : await issueLink(tx, ctx, person.id);
      const detail = githubLogin ? `${person.role}, GitHub login ${githubLogin}` : person.role;
      await recordAudit(tx, ctx, "person.invite", person.name, detail);
      await recordChange(tx, ctx, "settings");
      return { person: viewOfPerson(person), link };
    });
  },
});

export const renewLink = defineOperation({
  name: "person.link",
  summary:
    "Make a new one-time link with which a person chooses a password. Their earlier links stop working.",
  allow: ["admin"],
  input: z.strictObject({ name: z.string().max(200) }),
  output: linkViewSchema,
  run: (ctx, { name }) =>
    ctx.store.write(async (tx) => {
      const person = await getPersonRow(tx, name);
      await recordAudit(tx, ctx, "person.link", person.name);
      await recordChange(tx, ctx, "settings");
      return issueLink(tx, ctx, person.id);
    }),
});
