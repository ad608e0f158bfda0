import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { newestFirst, pageFields } from "@/lib/core/paging";
import { oneLine } from "@/lib/core/text";
import type { Token, Tx } from "@/lib/db/types";
import { getSeatRow } from "@/lib/seats/find";
import { roleSchema } from "./caller";
import { type Grant, issueToken } from "./issue-token";
import { foldName, requireNoSeatNamed } from "./people/names";
import { type TokenView, tokenKindSchema, tokenListSchema, tokenViewSchema } from "./views";

const WITH_SEAT = { seat: { select: { name: true } } };

function viewOfToken(token: Token & { seat: { name: string } | null }): TokenView {
  return {
    id: token.id,
    label: token.label,
    prefix: token.prefix,
    kind: tokenKindSchema.parse(token.kind),
    role: roleSchema.nullable().parse(token.role),
    seat: token.seat?.name ?? null,
    host: token.host,
    createdBy: token.createdBy,
    createdAt: token.createdAt.toISOString(),
    lastUsedAt: token.lastUsedAt?.toISOString() ?? null,
    revokedAt: token.revokedAt?.toISOString() ?? null,
  };
}

export const listTokens = defineOperation({
  name: "token.list",
  summary: "List tokens, newest first, revoked ones included. The tokens themselves are not kept.",
  allow: ["admin"],
  input: z.strictObject(pageFields(100, 500)),
  output: tokenListSchema,
  async run(ctx, page) {
    const { query, finish } = newestFirst("createdAt", page);
    const { rows, nextCursor } = finish(
      await ctx.store.read.token.findMany({ ...query, include: WITH_SEAT }),
    );
    return { tokens: rows.map(viewOfToken), nextCursor };
  },
});

const shortText = z.string().max(80).overwrite(oneLine).min(1, "must not be blank");

const createInput = z.strictObject({
  role: roleSchema.optional(),
  seat: z.string().min(1).max(200).optional(),
  host: shortText.optional(),
  label: shortText.optional(),
});

async function grantOf(tx: Tx, input: z.output<typeof createInput>): Promise<[Grant, label: string]> {
  const { role, seat, host, label } = input;
  if (role && !seat && !host) {
    // A script signs its mail with its label.
    if (label) await requireNoSeatNamed(tx, foldName(label));
    return [{ kind: "script", role }, label ?? `${role} script`];
  }
  if (host && !role && !seat) return [{ kind: "machine", host }, label ?? host];
  if (seat && !role && !host) {
    const { id, name } = await getSeatRow(tx, seat);
    return [{ kind: "seat", seatId: id }, label ?? name];
  }
  throw new WatchbillError("invalid_input", "Give exactly one of role, seat and host.");
}

export const createToken = defineOperation({
  name: "token.create",
  summary: "Create a token for a role, a seat or a machine. This reply is the only time it is shown.",
  allow: ["admin"],
  input: createInput,
  output: z.object({ id: z.string(), token: z.string() }),
  run: (ctx, input) => ctx.store.write(async (tx) => issueToken(tx, ctx, ...(await grantOf(tx, input)))),
});

export const revokeToken = defineOperation({
  name: "token.revoke",
  summary: "Revoke a token, from its next request on.",
  allow: ["admin"],
  input: z.strictObject({ id: z.string().max(64) }),
  output: tokenViewSchema,
  run: (ctx, { id }) =>
    ctx.store.write(async (tx) => {
      const token = await tx.token.findUnique({ where: { id }, include: WITH_SEAT });
      if (!token)
        throw new WatchbillError("not_found", "There is no token with that id. GET /tokens lists them.");
      if (token.revokedAt) return viewOfToken(token);
      await recordAudit(tx, ctx, "token.revoke", token.label, `${token.prefix}…`);
      await recordChange(tx, ctx, "settings");
      return viewOfToken(
        await tx.token.update({ where: { id }, data: { revokedAt: ctx.now() }, include: WITH_SEAT }),
      );
    }),
});
