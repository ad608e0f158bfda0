import type { Context } from "@/lib/core/context";
import { clip } from "@/lib/core/text";
import type { AuditEntry, Tx } from "@/lib/db/types";

const FOLD_MS = 60 * 60_000;
const MAX_REASON = 500;
export const DENIALS_AN_HOUR = 100;
const OVERFLOW = {
  action: "audit.overflow",
  detail: `Denials of further kinds, after ${DENIALS_AN_HOUR} in an hour.`,
};

function actor(ctx: Context): { at: Date; actorKind: string; actorName: string } {
  return { at: ctx.now(), actorKind: ctx.caller.kind, actorName: ctx.caller.name };
}

/** Called inside the transaction that it describes. `detail` holds no credential and no agent's text. */
export async function recordAudit(
  tx: Tx,
  ctx: Context,
  action: string,
  target: string | null,
  detail: string | null = null,
): Promise<void> {
  await tx.auditEntry.create({ data: { ...actor(ctx), action, target, detail, outcome: "ok" } });
}

/** A repeat within the hour is counted on the first entry, and so is whatever comes after a caller's share of entries. */
export async function recordDenial(ctx: Context, action: string, reason: string): Promise<void> {
  const { at, ...who } = actor(ctx);
  const recent = { ...who, outcome: "denied", at: { gt: new Date(at.getTime() - FOLD_MS) } };
  await ctx.store.write(async (tx) => {
    const find = (where: object): Promise<AuditEntry | null> =>
      tx.auditEntry.findFirst({ where: { ...recent, ...where } });
    const denial = { action, detail: clip(reason, MAX_REASON) };
    const same = await find(denial);
    const overflows = !same && (await tx.auditEntry.count({ where: recent })) >= DENIALS_AN_HOUR;
    const first = overflows ? await find(OVERFLOW) : same;
    if (first)
      await tx.auditEntry.update({
        where: { id: first.id },
        data: { times: (first.times ?? 1) + 1, lastAt: at },
      });
    else await tx.auditEntry.create({ data: { ...recent, ...(overflows ? OVERFLOW : denial), at } });
  });
}
