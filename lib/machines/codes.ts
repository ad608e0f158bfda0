import { randomInt } from "node:crypto";
import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { hashSecret } from "@/lib/auth/secrets";
import { defineOperation } from "@/lib/core/operation";
import { isNameInUse, machineNameSchema, requireNoServer } from "./names";
import { codeViewSchema } from "./views";

const LIFE_MS = 60 * 60_000;
/** For so long, a code that is no longer good can still be told from a mistyped one. */
const REMEMBERED_MS = 7 * 24 * LIFE_MS;
/** Crockford's base 32, without the letters that look like digits. Twenty of them hold 100 bits. */
const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

function drawCode(): string {
  const group = (): string => Array.from({ length: 5 }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
  return Array.from({ length: 4 }, group).join("-");
}

/** The same however it was copied out by hand. */
export function hashCode(code: string): string {
  return hashSecret(code.toUpperCase().replace(/[\s-]/g, "").replaceAll("O", "0").replace(/[IL]/g, "1"));
}

export const createCode = defineOperation({
  name: "machines.code",
  summary: "Make a one-time code, good for an hour, with which `watchbill collect` enrols a machine.",
  allow: ["admin"],
  input: z.strictObject({
    name: machineNameSchema.optional().describe("Without it the machine gives its own, which must be free."),
  }),
  output: codeViewSchema,
  run: (ctx, { name = null }) =>
    ctx.store.write(async (tx) => {
      const now = ctx.now().getTime();
      if (name) {
        await requireNoServer(tx, ctx, name);
        await tx.enrolmentCode.deleteMany({ where: { host: name, usedAt: null } });
      }
      await tx.enrolmentCode.deleteMany({ where: { expiresAt: { lt: new Date(now - REMEMBERED_MS) } } });
      const [code, expiresAt] = [drawCode(), new Date(now + LIFE_MS)];
      await tx.enrolmentCode.create({
        data: { hash: hashCode(code), host: name, createdBy: ctx.caller.name, expiresAt },
      });
      await recordAudit(tx, ctx, "machines.code", name);
      const replaces = name !== null && (await isNameInUse(tx, name));
      return { code, name, replaces, expiresAt: expiresAt.toISOString() };
    }),
});
