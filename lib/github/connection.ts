import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { seal } from "@/lib/core/seal";
import { writeSetting } from "@/lib/settings/store";
import { credentialFor, currentCredential, type StoredToken, TOKEN_SETTING } from "./credential";
import { badToken, failureOf } from "./failures";
import { tokenFromGh, webHostOf } from "./gh-cli";
import { askLogin } from "./graphql/ask";
import { TOKEN_SHAPE } from "./http";
import { openLink } from "./link";
import type { GithubFailure } from "./model";
import { faultOf, noteContact, readStanding, startAfresh } from "./standing";
import { type GithubStatus, githubStatusSchema } from "./views";

const VERIFY_MS = 8000;
const STRANDED = badToken(
  "The stored GitHub token was saved for another GitHub address or WATCHBILL_HOME, and is not used.",
);

async function statusOf(ctx: Runtime): Promise<GithubStatus> {
  const credential = await currentCredential(ctx);
  const standing = await readStanding(ctx.store.read, credential);
  const fault = credential.stranded ? STRANDED : faultOf(standing, credential, ctx.now());
  return { source: credential.source, login: standing.login, host: webHostOf(ctx.env), fault };
}

/** The account whose token reads GitHub, as last verified. It makes no request. */
export async function githubLogin(ctx: Runtime): Promise<string | null> {
  return (await statusOf(ctx)).login;
}

export const getGithub = defineOperation({
  name: "github.get",
  summary: "How GitHub is connected, and any fault that stops all reads.",
  allow: ["viewer", "seat", "machine"],
  input: z.strictObject({}),
  output: githubStatusSchema,
  run: statusOf,
});

function notSaved({ cause, message, remedy }: GithubFailure): WatchbillError {
  const rejected = cause === "bad-token" || cause === "denied";
  const advice = cause === "bad-token" ? "Check that it was copied whole, or create a new one." : remedy;
  return new WatchbillError(
    rejected ? "invalid_input" : "unavailable",
    `The token was not saved. ${message} ${advice}`,
  );
}

export const connectGithub = defineOperation({
  name: "github.connect",
  summary: "Verify and store a token: the one given, or with `useGh` that of the server's gh CLI.",
  allow: ["admin"],
  input: z
    .strictObject({
      token: z.string().trim().regex(TOKEN_SHAPE, "Expected one GitHub token, without spaces.").optional(),
      useGh: z.literal(true).optional(),
    })
    .refine(
      ({ token, useGh }) => (token === undefined) !== (useGh === undefined),
      "Give either `token` or `useGh: true`.",
    ),
  output: githubStatusSchema,
  async run(ctx, input) {
    const source = input.token ? "pasted" : "gh";
    const token = input.token ?? (await tokenFromGh(ctx.env));
    const credential = credentialFor(ctx, token, source);
    const link = openLink(ctx, credential, VERIFY_MS);
    const login = await askLogin(link).catch((error: unknown) => Promise.reject(notSaved(failureOf(error))));
    const stored: StoredToken = { sealed: seal(ctx.secret, token), source, endpoints: credential.endpoints };
    await ctx.store.write(async (tx) => {
      await writeSetting(tx, TOKEN_SETTING, stored);
      await startAfresh(tx, credential);
      await noteContact(tx, ctx, credential, { ...link, login });
      await recordAudit(
        tx,
        ctx,
        "github.connect",
        login,
        source === "gh" ? "the gh CLI's token" : "a pasted token",
      );
    });
    return statusOf(ctx);
  },
});

export const disconnectGithub = defineOperation({
  name: "github.disconnect",
  summary: "Forget the stored token. GITHUB_TOKEN, if it is set, is used again.",
  allow: ["admin"],
  input: z.strictObject({}),
  output: githubStatusSchema,
  async run(ctx) {
    const { source, login } = await statusOf(ctx);
    await ctx.store.write(async (tx) => {
      const { count } = await tx.setting.deleteMany({ where: { key: TOKEN_SETTING } });
      if (count === 0 && source === "environment") {
        throw new WatchbillError(
          "conflict",
          "The token comes from GITHUB_TOKEN. Unset it and restart Watchbill.",
        );
      }
      if (count === 0) return;
      await startAfresh(tx, await currentCredential(ctx, tx));
      await recordAudit(tx, ctx, "github.disconnect", login);
      await recordChange(tx, ctx, "github");
    });
    return statusOf(ctx);
  },
});
