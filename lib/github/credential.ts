import { createHmac } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Runtime } from "@/lib/core/context";
import { unseal } from "@/lib/core/seal";
import type { Reader } from "@/lib/db/types";
import { readSetting } from "@/lib/settings/store";
import { type Endpoints, endpointsOf } from "./endpoints";
import type { GithubStatus } from "./views";

export const TOKEN_SETTING = "github.token";

const storedTokenSchema = z.object({
  sealed: z.string(),
  source: z.enum(["pasted", "gh"]),
  /** Where it was verified. It is sent nowhere else. */
  endpoints: z.object({ rest: z.string(), graphql: z.string() }),
});
export type StoredToken = z.infer<typeof storedTokenSchema>;

export interface Credential {
  token: string | null;
  source: GithubStatus["source"];
  endpoints: Endpoints;
  /** Stands for the token and the address, so that what was learnt under others is not trusted. */
  reader: string;
  /** A token is stored, but for another address or under another WATCHBILL_HOME. */
  stranded: boolean;
}

export function credentialFor(ctx: Runtime, token: string | null, source: Credential["source"]): Credential {
  const endpoints = endpointsOf(ctx.env);
  const reader = createHmac("sha256", ctx.secret)
    .update(JSON.stringify([endpoints, token]))
    .digest("base64url");
  return { token, source, endpoints, reader, stranded: false };
}

/** A token that an admin connected comes before GITHUB_TOKEN, which may be there for another program. */
export async function currentCredential(ctx: Runtime, db: Reader = ctx.store.read): Promise<Credential> {
  const stored = await readSetting(db, TOKEN_SETTING, storedTokenSchema);
  const forHere = stored && isDeepStrictEqual(stored.endpoints, endpointsOf(ctx.env));
  const token = forHere ? unseal(ctx.secret, stored.sealed) : null;
  if (stored && token) return credentialFor(ctx, token, stored.source);
  const inherited = ctx.env.GITHUB_TOKEN?.trim();
  if (inherited) return credentialFor(ctx, inherited, "environment");
  return { ...credentialFor(ctx, null, "none"), stranded: stored !== null };
}
