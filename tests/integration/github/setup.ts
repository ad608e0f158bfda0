import { onTestFinished } from "vitest";
import { readLive } from "@/lib/github/live";
import type { LiveQuery } from "@/lib/github/model";
import { startGithub, TOKEN, type World, type WorldRepo } from "@/tests/support/github";
import { openTestStore } from "@/tests/support/store";

export const REPO = "acme/shop";
export const MINUTE = 60_000;

export function refs(...numbers: number[]): LiveQuery {
  return { refs: numbers.map((number) => ({ repo: REPO, number })), branches: [], repos: [] };
}

/** A store pointed at a stand-in that holds `repo`. Its rate limit resets at 06:30, half an hour on. */
export async function withGithub(repo: WorldRepo, token: string | null = TOKEN, world: Partial<World> = {}) {
  const github = await startGithub({ ...world, repos: { [REPO]: repo, ...world.repos } });
  onTestFinished(() => github.close());
  github.limit = { remaining: token ? 5000 : 60, resetAt: new Date("2026-12-25T06:30:00Z") };
  const test = await openTestStore({ ...github.env, ...(token && { GITHUB_TOKEN: token }) });
  // The deadline is generous, so that a busy machine cannot fail a test that is not about it.
  const read = (query: LiveQuery, options: Parameters<typeof readLive>[2] = {}) =>
    readLive(test.runtime, query, { maxAgeMs: 0, timeoutMs: 30_000, ...options });
  const readOne = async (number: number, options?: Parameters<typeof readLive>[2]) =>
    (await read(refs(number), options)).refs.get(`${REPO}#${number}`)!;
  const changes = () => test.store.read.change.count({ where: { topic: "github" } });
  return { ...test, github, read, readOne, changes };
}
