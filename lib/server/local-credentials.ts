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

function writeCredentials({ env }: Context, credentials: object): void {
  writePrivateFile(credentialsPath(env), `${JSON.stringify(credentials, null, 2)}\n`);
}

/** Leaves this machine's commands what they need to reach the server. Tokens that still work are kept. */
export function leaveCredentials(ctx: Context, url: string): Promise<void> {
  // The file too is under the write lock, so that replicas which share a home agree on its tokens.
  return ctx.store.write(async (tx) => {
    const known = readCredentials(ctx.env);
    const token = await keepOrIssue(
      tx,
      ctx,
      known?.token,
      { kind: "script", role: "operator" },
      "command line",
    );
    const machineToken = await keepOrIssue(
      tx,
      ctx,
      known?.machineToken,
      { kind: "machine", host: ctx.host },
      ctx.host,
    );
    writeCredentials(ctx, { url, token, machineToken });
  });
}

/** After another replica has gone, which may have shared this home. It issues nothing, so a revoked token stays so. */
export function redirectCredentials(ctx: Context, url: string): void {
  const known = readCredentials(ctx.env);
  if (known && known.url !== url) writeCredentials(ctx, { ...known, url });
}
