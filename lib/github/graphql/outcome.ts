import { z } from "zod";
import { orNull } from "../clean";
import { GithubError, notFound } from "../failures";
import type { Link } from "../link";
import type { RefFacts } from "../model";
import type { Facts, Target } from "../targets";
import { ask, failureFrom, type Problem } from "./ask";
import { issueFacts, pullFacts, repoFacts } from "./facts";
import { checksQuery } from "./query";
import { type PullNode, pullNode, refNode, rollupNode } from "./shapes";

const MAX_CHECK_PAGES = 5;

export interface Asker {
  link: Link;
  /** The token's account, when known. */
  login: string | null;
  lacking: Set<string>;
}

const refAnswer = z.object({ issueOrPullRequest: refNode.nullable() });
const branchAnswer = z.object({ pullRequests: z.object({ nodes: z.array(orNull(pullNode)) }) });
const checksAnswer = z.object({ issueOrPullRequest: z.object({ statusCheckRollup: rollupNode }) });

/** The facts in one target's part of a reply. `problems` are the errors whose path leads into that part. */
export async function factsIn(
  asker: Asker,
  target: Target,
  part: unknown,
  problems: readonly Problem[],
): Promise<Facts | null> {
  const refusal = (): GithubError => new GithubError(failureFrom(asker.link, problems[0], target.key));
  if (target.kind === "repo") {
    // A file that was refused must not pass for one that does not exist.
    if (!part || problems.some(({ path }) => !path.includes("target"))) throw refusal();
    return repoFacts(part);
  }
  if (target.kind === "ref") {
    const answer = refAnswer.safeParse(part).data;
    const node = answer?.issueOrPullRequest;
    if (!node) throw answer && problems.length === 0 ? new GithubError(notFound(target.key)) : refusal();
    return node.__typename === "Issue" ? issueFacts(node) : finishPull(asker, node, problems);
  }
  const pulls = branchAnswer.safeParse(part).data?.pullRequests.nodes;
  if (!pulls || pulls.includes(null)) throw refusal();
  // A stranger's fork can have a branch of the same name.
  const ours = pulls.filter(
    (pull) => !pull?.isCrossRepository || (asker.login && pull.author === asker.login),
  );
  const pull = ours.find((candidate) => candidate?.prState === "OPEN") ?? ours[0];
  const own = problems.filter(({ path }) => pull && path[3] === pulls.indexOf(pull));
  return pull ? finishPull(asker, pull, own) : null;
}

async function finishPull(asker: Asker, pull: PullNode, problems: readonly Problem[]): Promise<RefFacts> {
  const contexts = pull.statusCheckRollup?.contexts;
  for (let pages = 1; pages < MAX_CHECK_PAGES && contexts?.pageInfo.hasNextPage; pages++) {
    const { repository, number } = pull;
    const query = checksQuery(
      repository.nameWithOwner,
      number,
      contexts.pageInfo.endCursor ?? "",
      asker.lacking,
    );
    // Checks left unread make the CI state unknown, and the rest still holds.
    const reply = await ask(asker.link, query).catch(() => null);
    const next = checksAnswer.safeParse(reply?.data?.repository).data?.issueOrPullRequest.statusCheckRollup;
    if (!next) break;
    contexts.nodes.push(...next.contexts.nodes);
    contexts.pageInfo = next.contexts.pageInfo;
  }
  return pullFacts(pull, (field) => problems.some(({ path }) => path.includes(field)));
}
