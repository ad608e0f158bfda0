import { failureOf, GithubError } from "../failures";
import { halt } from "../link";
import { findTransferred } from "../rest/transferred";
import type { Outcome, Target } from "../targets";
import { askWithinSchema, failureFrom, type Problem, type Reply } from "./ask";
import { type Asker, factsIn } from "./outcome";
import { batchQuery } from "./query";

const BATCH_SIZE = 75;
const SMALLEST_HALVED = 4;
const MAX_TRANSFERS_SOUGHT = 3;

interface Result extends Outcome {
  target: Target;
  problems: Problem[];
}

/** One request, unless GitHub finds it too heavy, lacks a field, or has hidden or moved something. */
export async function readByGraphql(asker: Asker, targets: readonly Target[]): Promise<Map<string, Outcome>> {
  const results = await readInBatches(asker, targets);
  const outcomes = new Map<string, Outcome>(results.map((result) => [result.target.key, result]));
  const failed = results.filter(({ failure }) => failure);

  // `blockedBy` cannot be null, so an error in it takes the whole issue along.
  const spoilt = failed.filter(({ problems }) => problems.some(({ path }) => path[2] === "blockedBy"));
  const withoutBlockers = { ...asker, lacking: new Set([...asker.lacking, "blockedBy"]) };
  for (const result of await readInBatches(
    withoutBlockers,
    spoilt.map(({ target }) => target),
  )) {
    outcomes.set(result.target.key, result);
  }

  const missing = failed
    .filter(({ problems }) => problems.some(isMissingItem))
    .slice(0, MAX_TRANSFERS_SOUGHT);
  await Promise.all(
    missing.map(async ({ target }) => {
      const moved = await findTransferred(asker.link, target);
      const [result] = await readInBatches(asker, moved ? [moved] : []);
      if (result) outcomes.set(target.key, result);
    }),
  );
  return outcomes;
}

function isMissingItem({ type, path }: Problem): boolean {
  return type === "NOT_FOUND" && path.length === 2 && path[1] === "issueOrPullRequest";
}

async function readInBatches(asker: Asker, targets: readonly Target[]): Promise<Result[]> {
  const results: Result[] = [];
  let size = BATCH_SIZE;
  while (results.length < targets.length) {
    const batch = targets.slice(results.length, results.length + size);
    const mayHalve = batch.length >= SMALLEST_HALVED;
    try {
      const reply = await askWithinSchema(asker.link, asker.lacking, (leftOut) => batchQuery(batch, leftOut));
      if (mayHalve && reply.errors.some(isTooHeavy)) size = Math.ceil(batch.length / 2);
      else results.push(...(await resultsOf(asker, batch, reply)));
    } catch (error) {
      // This is how GitHub cuts off a query after ten seconds.
      if (mayHalve && error instanceof GithubError && (error.status === 502 || error.status === 504)) {
        asker.link.fault = null;
        size = Math.ceil(batch.length / 2);
      } else {
        results.push(
          ...batch.map((target) => ({ target, problems: [], value: null, failure: failureOf(error) })),
        );
      }
    }
  }
  return results;
}

function isTooHeavy({ type, message }: Problem): boolean {
  return (
    /^(?:RESOURCE_LIMITS|MAX_NODE_LIMIT)_EXCEEDED$/.test(type) || message.includes("result of a timeout")
  );
}

async function resultsOf(asker: Asker, batch: readonly Target[], { data, errors }: Reply): Promise<Result[]> {
  if (!data) throw halt(asker.link, failureFrom(asker.link, errors[0], "anything that was asked for"));
  return Promise.all(
    batch.map(async (target, n) => {
      const problems = errors.filter(({ path }) => path[0] === `r${n}`);
      try {
        return {
          target,
          problems,
          value: await factsIn(asker, target, data[`r${n}`], problems),
          failure: null,
        };
      } catch (error) {
        return { target, problems, value: null, failure: failureOf(error) };
      }
    }),
  );
}
