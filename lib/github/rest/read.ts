import { failureOf, GithubError, notFound, notPublic } from "../failures";
import type { GithubFailure } from "../model";
import type { Outcome, Target } from "../targets";
import { type Get, unlessMissing } from "./client";
import { addDetails } from "./details";
import { readDirection } from "./direction";
import { branchHeadline, type Headline, refHeadline } from "./headline";
import { repoShape } from "./shapes";

const AT_ONCE = 4;
const FOREMOST_REFS = 4;

async function inTurn<T>(items: readonly T[], work: (item: T) => Promise<void>): Promise<void> {
  const queue = items.values();
  const worker = async (): Promise<void> => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
}

/**
 * Without a token there are 60 requests an hour, so they go in order of need: the first refs and the
 * branches in full, then direction files, then the state of the other refs, and last their details.
 */
export async function readByRest(get: Get, targets: readonly Target[]): Promise<Map<string, Outcome>> {
  const outcomes = new Map<string, Outcome>();
  const hiddenRepos = new Set<string>();

  async function explain(error: unknown, { repo, key }: Target): Promise<GithubFailure> {
    const failure = failureOf(error);
    if (failure.cause !== "not-found") return failure;
    // A private repository answers 404 as a wrong number does, and the remedy is another.
    const visible = await unlessMissing(get(repo, repoShape)).catch(failureOf);
    if (visible) return "cause" in visible ? visible : notFound(key);
    hiddenRepos.add(repo);
    return notPublic(repo);
  }

  async function readHeadline(target: Target): Promise<Headline | null> {
    const { key, repo } = target;
    if (hiddenRepos.has(repo)) throw new GithubError(notPublic(repo));
    if (target.kind === "repo") {
      outcomes.set(key, { value: await readDirection(get, repo), failure: null });
      return null;
    }
    const headline = await (target.kind === "ref"
      ? refHeadline(get, repo, target.number)
      : branchHeadline(get, repo, target.branch));
    outcomes.set(key, { value: headline?.facts ?? null, failure: null });
    return headline;
  }

  async function readGroup(group: readonly Target[]): Promise<void> {
    const headlines = new Map<Target, Headline | null>();
    await inTurn(group, async (target) => {
      try {
        headlines.set(target, await readHeadline(target));
      } catch (error) {
        outcomes.set(target.key, { value: null, failure: await explain(error, target) });
      }
    });
    await inTurn(group, async (target) => {
      const headline = headlines.get(target);
      if (!headline) return;
      await addDetails(get, headline).catch((error: unknown) => {
        outcomes.set(target.key, { value: headline.facts, failure: failureOf(error) });
      });
    });
  }

  const [refs = [], branches = [], repos = []] = ["ref", "branch", "repo"].map((kind) =>
    targets.filter((target) => target.kind === kind),
  );
  await readGroup([...refs.slice(0, FOREMOST_REFS), ...branches]);
  await readGroup(repos);
  await readGroup(refs.slice(FOREMOST_REFS));
  return outcomes;
}
