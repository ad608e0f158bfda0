import { z } from "zod";
import { line, orNull } from "../clean";
import { denied, down, GithubError, garbled, notFound } from "../failures";
import { parseJson, send } from "../http";
import { halt, haltForLimit, type Link, quoteReason } from "../link";
import type { GithubFailure } from "../model";
import { OPTIONAL_FIELDS, type Query } from "./query";

const problemSchema = z.object({
  type: z.string().catch(""),
  message: z.string().catch(""),
  path: z.array(z.union([z.string(), z.number()])).catch([]),
});
export type Problem = z.infer<typeof problemSchema>;

const replySchema = z.object({
  data: orNull(z.record(z.string(), z.unknown())),
  errors: z.array(problemSchema).catch([]),
});
export type Reply = z.infer<typeof replySchema>;

/** GraphQL answers 200 whatever went wrong, so the caller has to look at `errors`. */
export async function ask(link: Link, query: Query): Promise<Reply> {
  const answer = await send(link, { url: link.credential.endpoints.graphql, body: query }).catch(
    (error: unknown) => {
      if (!(error instanceof GithubError) || link.fault) throw error;
      // The endpoint itself was refused, which says nothing of any one ref.
      const missing = error.failure.cause === "not-found";
      throw halt(link, missing ? down("there is no GraphQL API at its configured address") : error.failure);
    },
  );
  const reply = replySchema.safeParse(parseJson(link, answer.text)).data;
  if (!reply || (!reply.data && reply.errors.length === 0)) throw halt(link, garbled());
  const limited = reply.errors.some(
    ({ type, path, message }) =>
      type.startsWith("RATE_LIMIT") || (path.length === 0 && /rate limit/i.test(message)),
  );
  if (limited) throw haltForLimit(link, answer.headers);
  return reply;
}

/** Asks again without the fields that this GitHub turns out not to have, and adds them to `lacking`. */
export async function askWithinSchema(
  link: Link,
  lacking: Set<string>,
  build: (leftOut: ReadonlySet<string>) => Query,
): Promise<Reply> {
  const leftOut = new Set(lacking);
  const reply = await ask(link, build(leftOut));
  const named = reply.errors.map(
    ({ message }) => /(?:^Field|Cannot query field) ['"](\w+)['"]/.exec(message)?.[1],
  );
  const unknown = OPTIONAL_FIELDS.filter((field) => named.includes(field) && !leftOut.has(field));
  if (reply.data || unknown.length === 0) return reply;
  for (const field of unknown) lacking.add(field);
  return askWithinSchema(link, lacking, build);
}

export function failureFrom(link: Link, problem: Problem | undefined, what: string): GithubFailure {
  if (!problem) return garbled();
  if (problem.type === "NOT_FOUND") return notFound(what);
  const reason = quoteReason(link, problem.message);
  const refused = ["FORBIDDEN", "INSUFFICIENT_SCOPES", "UNAUTHORIZED"].includes(problem.type);
  return refused ? denied(reason) : down(`it reported "${reason}"`);
}

/** The account behind the link's token. */
export async function askLogin(link: Link): Promise<string> {
  const { data, errors } = await ask(link, { query: "query Viewer { viewer { login } }", variables: {} });
  const viewer = z.object({ login: line }).safeParse(data?.viewer).data;
  if (!viewer) throw new GithubError(failureFrom(link, errors[0], "the token's account"));
  return viewer.login;
}
