import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import type { Tx } from "@/lib/db/types";
import { announceSeatsOf } from "./heartbeat";
import { isServing } from "./names";

/** Returns how many there were. */
export async function revokeTokensOf(tx: Tx, ctx: Context, host: string): Promise<number> {
  const where = { host, revokedAt: null };
  const tokens = await tx.token.findMany({ where });
  await tx.token.updateMany({ where, data: { revokedAt: ctx.now() } });
  for (const { label, prefix } of tokens) await recordAudit(tx, ctx, "token.revoke", label, `${prefix}…`);
  await recordChange(tx, ctx, "settings");
  return tokens.length;
}

export const removeMachine = defineOperation({
  name: "machines.remove",
  summary: "Revoke a machine's tokens and codes, and stop expecting it. Its seats and their history stay.",
  allow: ["admin"],
  input: z.strictObject({ name: z.string().min(1).max(255) }),
  output: z.object({ name: z.string(), revokedTokens: z.number() }),
  run: (ctx, { name: host }) =>
    ctx.store.write(async (tx) => {
      const machine = await tx.machine.findUnique({ where: { host } });
      if (isServing(ctx, host, machine))
        throw new WatchbillError(
          "conflict",
          `"${host}" runs a server. It can be removed once that has stopped.`,
        );
      const revokedTokens = await revokeTokensOf(tx, ctx, host);
      const codes = await tx.enrolmentCode.deleteMany({ where: { host, usedAt: null } });
      if (!machine && revokedTokens + codes.count === 0)
        throw new WatchbillError(
          "not_found",
          `There is no machine "${host}". \`watchbill machine list\` lists them.`,
        );
      await tx.machine.deleteMany({ where: { host } });
      await recordAudit(tx, ctx, "machines.remove", host);
      await recordChange(tx, ctx, "machines");
      await announceSeatsOf(tx, ctx, host);
      return { name: host, revokedTokens };
    }),
});
