import { CredentialsSignin, type NextAuthConfig } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { z } from "zod";
import type { Runtime } from "@/lib/core/context";
import { log } from "@/lib/core/log";
import { ADDRESS_HEADER } from "@/lib/server/request-facts";
import { githubAccountSchema, githubProvider } from "./github-provider";
import { githubSignInOf } from "./github-settings";
import { MAX_PASSWORD_LENGTH } from "./password-limits";
import { cookieName, type SessionClaims, sessionClaimsSchema } from "./session-cookie";
import { signInWithGithub, signInWithPassword } from "./sign-in";
import { ThrottledError } from "./throttle";

const SESSION_SECONDS = 30 * 24 * 60 * 60;
const REFUSALS = new Set(["CredentialsSignin", "AccessDenied"]);

const guessSchema = z.object({ name: z.string().max(200), password: z.string().max(MAX_PASSWORD_LENGTH) });

/** next-auth tells the browser nothing of a refusal but its code. */
function asRefusal(error: unknown): never {
  if (!(error instanceof ThrottledError)) throw error;
  throw Object.assign(new CredentialsSignin(), { code: `throttled-${error.waitMinutes}` });
}

/** Made for one request, whose address and verified identity it holds. */
export function nextAuthConfig(runtime: Runtime, headers: Headers): NextAuthConfig {
  const address = headers.get(ADDRESS_HEADER) ?? "an unknown address";
  const github = githubSignInOf(runtime.env);
  let admitted: SessionClaims | null = null;

  const password = Credentials({
    id: "password",
    credentials: { name: {}, password: {} },
    async authorize(fields) {
      const guess = guessSchema.safeParse(fields).data;
      admitted = guess ? await signInWithPassword(runtime, { ...guess, address }).catch(asRefusal) : null;
      return admitted && { id: admitted.personId };
    },
  });

  return {
    secret: runtime.secret,
    basePath: "/api/auth",
    // The server has already checked Host.
    trustHost: true,
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    providers: github ? [password, githubProvider(github)] : [password],
    cookies: {
      sessionToken: { name: cookieName(headers, "session") },
      csrfToken: { name: cookieName(headers, "csrf") },
      callbackUrl: { name: cookieName(headers, "callback") },
      pkceCodeVerifier: { name: cookieName(headers, "pkce") },
      state: { name: cookieName(headers, "state") },
    },
    callbacks: {
      async signIn({ account, profile }) {
        if (account?.provider === "github") {
          admitted = await signInWithGithub(runtime, githubAccountSchema.parse(profile), address);
        }
        return admitted !== null;
      },
      jwt: ({ token }) => admitted ?? sessionClaimsSchema.safeParse(token).data ?? null,
    },
    logger: {
      error(error) {
        if (!("type" in error && REFUSALS.has(String(error.type))))
          log.warn({ err: error }, "sign-in failed");
      },
      warn: (code) => log.debug({ code }, "next-auth warning"),
    },
  };
}
