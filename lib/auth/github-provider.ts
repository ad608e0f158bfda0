import type { Provider } from "next-auth/providers";
import { z } from "zod";
import type { GithubSignIn } from "./github-settings";

export const githubAccountSchema = z.object({ id: z.int().transform(String), login: z.string() });

export function githubProvider({ clientId, clientSecret, web, api }: GithubSignIn): Provider {
  return {
    id: "github",
    name: "GitHub",
    type: "oauth",
    clientId,
    clientSecret,
    client: { token_endpoint_auth_method: "client_secret_post" },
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
