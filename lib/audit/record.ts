import type { Context } from "@/lib/core/context";
import type { Tx } from "@/lib/db/types";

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

export async function recordDenial(ctx: Context, action: string, reason: string): Promise<void> {
  await ctx.store.write((tx) =>
    tx.auditEntry.create({ data: { ...actor(ctx), action, detail: reason, outcome: "denied" } }),
  );
}
