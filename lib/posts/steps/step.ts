import { z } from "zod";
import { GithubError, rejected } from "@/lib/github/failures";
import { ask, failureFrom, type Problem } from "@/lib/github/graphql/ask";
import type { Query } from "@/lib/github/graphql/query";
import { haltForLimit, type Link, quoteReason } from "@/lib/github/link";
import type { Ref } from "@/lib/github/model";
import { formatRef } from "@/lib/github/refs";
import type { Step } from "../rows";

export interface Attempt {
  link: Link;
  post: Ref & { body: string };
  step: Step;
  /** The comment that the latest post on this issue wrote. */
  knownCommentId: string | null;
}

export type Progress = Omit<Step, "kind"> & { comment?: { id: string; url: string } };

/** A step looks at GitHub, and either finds nothing to do or names one write, which the sender may make. */
export type Plan = Progress | { write(): Promise<Progress> };

export const CLOSED: Progress = { state: "skipped", detail: "It has been closed, so it was left as it is." };

interface Selection<T> {
  /** Asked of an issue and of a pull request alike. */
  fields: string;
  shape: z.ZodType<T>;
  /** The value of `$after`, for fields that use it. */
  after?: string | null;
}

export interface Found<T> {
  item: T;
  /** As GitHub names the repository now. */
  repo: string;
  visibility: string;
  errors: Problem[];
}

export async function lookAt<T>(
  link: Link,
  ref: Ref,
  { fields, shape, after }: Selection<T>,
): Promise<Found<T>> {
  const [owner = "", name = ""] = ref.repo.split("/");
  const paged = after !== undefined;
  const { data, errors } = await ask(link, {
    query: `query Target($owner: String!, $name: String!, $number: Int!${paged ? ", $after: String" : ""}) {
      repository(owner: $owner, name: $name) { nameWithOwner visibility
        item: issueOrPullRequest(number: $number) { ... on Issue { ${fields} } ... on PullRequest { ${fields} } } } }`,
    variables: { owner, name, number: ref.number, ...(paged && { after }) },
  });
  const found = z
    .object({ nameWithOwner: z.string(), visibility: z.string(), item: shape })
    .safeParse(data?.repository).data;
  if (!found) throw new GithubError(failureFrom(link, errors[0], formatRef(ref)));
  return { item: found.item, repo: found.nameWithOwner, visibility: found.visibility, errors };
}

/** The mutation names its one field `result`. `what` is the thing that it changes. */
export async function mutate<T>(link: Link, mutation: Query, shape: z.ZodType<T>, what: string): Promise<T> {
  const { data, errors } = await ask(link, mutation);
  const result = shape.safeParse(data?.result);
  if (result.success) return result.data;
  const [problem] = errors;
  // GraphQL reports the limit on creating content as a fault of the input.
  if (problem?.message.includes("submitted too quickly")) throw haltForLimit(link, new Headers());
  if (problem?.type === "UNPROCESSABLE") throw new GithubError(rejected(quoteReason(link, problem.message)));
  throw new GithubError(failureFrom(link, problem, what));
}
