import { expect, it } from "vitest";
import { REPO, refs, withGithub } from "./setup";

const TWENTY = Array.from({ length: 20 }, (_, n) => n + 1);

it("asks conditionally, and not at all for a direction file that has not changed", async () => {
  const files = { "VISION.md": { text: "One" }, "AGENTS.md": { text: "Rules" } };
  const { read, github } = await withGithub({ issues: [{ number: 1 }], files }, null);
  const query = { ...refs(1), repos: [REPO] };
  const first = await read(query);
  github.requests.length = 0;
  expect(await read(query)).toEqual(first);
  expect(github.requests.map(({ status, token }) => [status, token])).toEqual(Array(3).fill([304, null]));

  files["VISION.md"].text = "Two";
  expect((await read(query)).repos.get(REPO)?.value?.direction.map(({ text }) => text)).toEqual([
    "Two",
    "Rules",
  ]);
});

it("spends the last requests on the first refs and the direction", async () => {
  const checks = [{ name: "unit", conclusion: "success" }];
  const { read, github } = await withGithub({ pulls: TWENTY.map((number) => ({ number, checks })) }, null);
  github.limit.remaining = 32;
  const answer = await read({ ...refs(...TWENTY), repos: [REPO] });
  expect(answer.refs.get("acme/shop#1")).toMatchObject({
    value: { ci: { state: "passing" } },
    failure: null,
  });
  expect(answer.repos.get(REPO)?.failure).toBeNull();
  expect(answer.refs.get("acme/shop#5")).toMatchObject({
    value: { state: "open", ci: { state: "unknown" } },
    failure: { cause: "rate-limited", remedy: expect.stringContaining("GITHUB_TOKEN") },
  });
  expect(answer.refs.get("acme/shop#20")).toMatchObject({ value: null, failure: { cause: "rate-limited" } });
  expect(github.requests.length).toBeLessThan(32 + 4);
});

it("says that a private repository needs a token, without asking for each of its refs", async () => {
  const { read, github } = await withGithub({ private: true, issues: [{ number: 1 }] }, null);
  const answer = await read({ ...refs(...TWENTY), repos: [REPO] });
  const causes = [...answer.refs.values(), ...answer.repos.values()].map(({ failure }) => failure?.cause);
  expect(causes).toEqual(Array(21).fill("not-connected"));
  expect(github.requests).toHaveLength(5);
});

it("takes nothing as closed by a pull request aimed at another branch", async () => {
  const pulls = [{ number: 2, body: "Fixes #1", baseBranch: "release" }];
  const { readOne } = await withGithub({ issues: [{ number: 1 }], pulls }, null);
  expect((await readOne(2)).value?.closes).toEqual([]);
});
