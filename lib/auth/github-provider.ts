import { customFetch } from "next-auth";
import type { Provider } from "next-auth/providers";
import { z } from "zod";
import { LIMITS } from "@/lib/limits/limits";
import { readAtMost } from "@/lib/limits/read-at-most";
import type { GithubSignIn } from "./github-settings";

export const githubAccountSchema = z.object({ id: z.int().transform(String), login: z.string() });

const ANSWER_WITHIN_MS = 15_000;

/** next-auth would wait for ever, and read any amount. */
const boundedFetch: typeof fetch = async (url, init) => {
  const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
  const response = await fetch(url, { ...init, redirect: "manual", signal });
  const body = await readAtMost(response.body, LIMITS.answerBytes.oauth);
  if (!body) throw new Error("The answer of GitHub to a sign-in is too large.");
  return new Response(body, response);
};

export function githubProvider({ clientId, clientSecret, web, api }: GithubSignIn): Provider {
  return {
    id: "github",
    name: "GitHub",
    type: "oauth",
    clientId,
    clientSecret,
    client: { token_endpoint_auth_method: "client_secret_post" },
    [customFetch]: boundedFetch,
    checks: ["pkce", "state"],
    // GitHub's callback carries `iss`, and a sign-in fails unless it equals this.
    issuer: `${web}/login/oauth`,
    // No scope: the id and the login are public.
    authorization: { url: `${web}/login/oauth/authorize`, params: { scope: "" } },
    token: `${web}/login/oauth/access_token`,
    userinfo: `${api}/user`,
    profile: (profile) => ({ id: githubAccountSchema.parse(profile).id }),
  };
}
