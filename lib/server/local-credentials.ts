import { type Grant, issueToken } from "@/lib/auth/issue-token";
import { hashSecret } from "@/lib/auth/secrets";
import { credentialsPath, readCredentials } from "@/lib/client/credentials";
import type { Context } from "@/lib/core/context";
import { writePrivateFile } from "@/lib/core/home";
import type { Tx } from "@/lib/db/types";

async function keepOrIssue(
  tx: Tx,
  ctx: Context,
  known: string | undefined,
  grant: Grant,
  label: string,
): Promise<string> {
  if (known && (await tx.token.count({ where: { ...grant, hash: hashSecret(known), revokedAt: null } }))) {
    return known;
  }
  return (await issueToken(tx, ctx, grant, label)).token;
}

/** Leaves this machine's commands what they need to reach the server. Tokens that still work are kept. */
export async function leaveCredentials(ctx: Context, url: string): Promise<void> {
  const known = readCredentials(ctx.env);
  const tokens = await ctx.store.write(async (tx) => ({
    token: await keepOrIssue(tx, ctx, known?.token, { kind: "script", role: "operator" }, "command line"),
    machineToken: await keepOrIssue(
      tx,
      ctx,
      known?.machineToken,
      { kind: "machine", host: ctx.host },
      ctx.host,
    ),
  }));
  writePrivateFile(credentialsPath(ctx.env), `${JSON.stringify({ url, ...tokens }, null, 2)}\n`);
}
