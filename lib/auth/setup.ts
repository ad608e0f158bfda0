import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import type { Reader } from "@/lib/db/types";
import { findOpenLink, issueLink, linkTokenSchema } from "./links";
import { hashPassword, newPasswordSchema } from "./passwords";
import { personNameSchema } from "./people/names";
import { ADMIN_WHO_CAN_SIGN_IN, addPerson, asPerson, viewOfPerson } from "./people/rows";
import { type LinkView, personViewSchema } from "./views";

async function hasAdmin(db: Reader): Promise<boolean> {
  return (await db.person.count({ where: ADMIN_WHO_CAN_SIGN_IN })) > 0;
}

export async function needsSetup(runtime: Runtime): Promise<boolean> {
  return !(await hasAdmin(runtime.store.read));
}

/** Null once there is an admin. Not an operation: only whoever starts the server may have it. A replica keeps the others' links. */
export function issueSetupLink(runtime: Runtime, keepEarlier: boolean = false): Promise<LinkView | null> {
  return runtime.store.write(async (tx) =>
    (await hasAdmin(tx)) ? null : issueLink(tx, runtime, null, keepEarlier),
  );
}

export async function isSetupLink(runtime: Runtime, token: string): Promise<boolean> {
  return (await findOpenLink(runtime.store.read, token, runtime.now()))?.personId === null;
}

async function requireSetupLink(db: Reader, token: string, now: Date): Promise<void> {
  if (await hasAdmin(db))
    throw new WatchbillError("conflict", "Watchbill already has an admin. Sign in instead.");
  const link = await findOpenLink(db, token, now);
  if (link?.personId === null) return;
  throw new WatchbillError(
    "not_found",
    "This set-up link is wrong, has expired or was replaced. Start Watchbill again and open the link it prints.",
  );
}

export const completeSetup = defineOperation({
  name: "setup.complete",
  summary: "Create the first admin with the token of the link that `serve` printed.",
  allow: ["anyone"],
  input: z.strictObject({ token: linkTokenSchema, name: personNameSchema, password: newPasswordSchema }),
  output: personViewSchema,
  async run(ctx, { token, name, password }) {
    // Checked twice: here so that a stranger cannot make us hash, and again where it cannot race.
    await requireSetupLink(ctx.store.read, token, ctx.now());
    const passwordHash = await hashPassword(password);
    return ctx.store.write(async (tx) => {
      await requireSetupLink(tx, token, ctx.now());
      await tx.accessLink.updateMany({ where: { personId: null }, data: { usedAt: ctx.now() } });
      const admin = await addPerson(tx, ctx, { name, role: "admin", passwordHash });
      await recordAudit(tx, asPerson(ctx, admin), "setup.complete", name);
      await recordChange(tx, ctx, "settings");
      return viewOfPerson(admin);
    });
  },
});
