import { z } from "zod";
import { githubFailureSchema } from "./model";

export const githubStatusSchema = z.object({
  /** Where the token comes from. With `none`, only public repositories are read. */
  source: z.enum(["none", "environment", "pasted", "gh"]),
  /** The token's account, once GitHub has named it. */
  login: z.string().nullable(),
  host: z.string(),
  /** What stops every read: a bad token, a rate limit, or GitHub being down or slow. */
  fault: githubFailureSchema.nullable(),
});
export type GithubStatus = z.infer<typeof githubStatusSchema>;
