import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import type { Tx } from "@/lib/db/types";
import type { Role } from "./caller";
import { hashSecret, randomSecret } from "./secrets";

export type Grant =
  { kind: "script"; role: Role } | { kind: "seat"; seatId: string } | { kind: "machine"; host: string };

const PREFIX_LENGTH = 9;

/** The token exists in full only in this result. */
export async function issueToken(
  tx: Tx,
  ctx: Context,
  grant: Grant,
  label: string,
): Promise<{ id: string; token: string }> {
  const token = `wb_${randomSecret()}`;
  const { id } = await tx.token.create({
    data: {
      ...grant,
      label,
      hash: hashSecret(token),
      prefix: token.slice(0, PREFIX_LENGTH),
      createdBy: ctx.caller.name,
      createdAt: ctx.now(),
    },
  });
  await recordAudit(tx, ctx, "token.create", label, grant.kind === "script" ? grant.role : grant.kind);
  await recordChange(tx, ctx, "settings");
  return { id, token };
}
