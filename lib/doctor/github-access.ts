import { z } from "zod";
import { defineOperation } from "@/lib/core/operation";
import { getGithub } from "@/lib/github/connection";
import { currentCredential } from "@/lib/github/credential";
import { failureOf } from "@/lib/github/failures";
import { askLogin } from "@/lib/github/graphql/ask";
import { openLink } from "@/lib/github/link";
import { githubStatusSchema } from "@/lib/github/views";

const ANSWER_MS = 4000;

export const checkGithubAccess = defineOperation({
  name: "github.check",
  summary: "As GET /github, but asks GitHub now whether it accepts the token. It stores nothing.",
  allow: ["operator", "seat", "machine"],
  input: z.strictObject({}),
  output: githubStatusSchema,
  async run(ctx) {
    const status = await getGithub(ctx, {});
    if (status.source === "none" || status.fault) return status;
    return askLogin(openLink(ctx, await currentCredential(ctx), ANSWER_MS)).then(
      (login) => ({ ...status, login }),
      (error: unknown) => ({ ...status, fault: failureOf(error) }),
    );
  },
});
