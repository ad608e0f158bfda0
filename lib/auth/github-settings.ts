import type { Env } from "@/lib/core/context";
import { endpointsOf } from "@/lib/github/endpoints";

export interface GithubSignIn {
  clientId: string;
  clientSecret: string;
  /** OAuth runs on the web host, which is not the API's. */
  web: string;
  api: string;
}

export function githubSignInOf(env: Env): GithubSignIn | null {
  const clientId = env.WATCHBILL_GITHUB_CLIENT_ID?.trim();
  const clientSecret = env.WATCHBILL_GITHUB_CLIENT_SECRET?.trim();
  if (!clientId || !clientSecret) return null;
  const api = endpointsOf(env).rest;
  return { clientId, clientSecret, api, web: api.replace(/\/api\/v3$/, "").replace("://api.", "://") };
}
