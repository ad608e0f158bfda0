import { expect, it } from "vitest";
import { OPTIONAL_FIELDS } from "@/lib/github/graphql/query";
import { TOKEN } from "@/tests/support/github";
import { REPO, refs, withGithub } from "./setup";

const FIFTY = Array.from({ length: 50 }, (_, n) => n + 1);
const green = [{ name: "unit", conclusion: "success" }];

it("reads fifty refs, a branch and direction files in one request, with names only in variables", async () => {
  const branch = 'x"){viewer{login}}#';
  const { read, github } = await withGithub({
    issues: FIFTY.slice(0, 25).map((number) => ({ number })),
    pulls: FIFTY.slice(25).map((number) => ({
      number,
      checks: green,
      branch: number === 50 ? branch : undefined,
    })),
    files: { "VISION.md": { text: "Sell things" } },
  });
  const answer = await read({ ...refs(...FIFTY, 1), branches: [{ repo: REPO, branch }], repos: [REPO] });
  expect(github.requests).toHaveLength(1);
  expect(github.requests[0]!.query).not.toMatch(/acme|shop|viewer/);
  expect([...answer.refs.values()].map(({ value }) => value?.ref)).toEqual(FIFTY.map((n) => `${REPO}#${n}`));
  expect(answer.branches.get(`${REPO}:${branch}`)?.value?.ci?.state).toBe("passing");
  expect(answer.repos.get(REPO)?.value?.direction).toHaveLength(1);
});

it("does not let a ref that cannot exist spoil the batch", async () => {
  const { read } = await withGithub({ issues: [{ number: 1 }] });
  const answer = await read({
    ...refs(2 ** 31, 1.5, 1),
    branches: [{ repo: REPO, branch: "a\0b" }],
    repos: ["../user"],
  });
  const readings = [...answer.refs.values(), ...answer.branches.values(), ...answer.repos.values()];
  expect(readings.map(({ failure }) => failure?.cause)).toEqual([
    "not-found",
    "not-found",
    undefined,
    "not-found",
    "not-found",
  ]);
});

it("halves a batch that GitHub cuts off", async () => {
  const { read, github } = await withGithub({ issues: FIFTY.map((number) => ({ number })) });
  github.fail({ timeoutAbove: 30 });
  expect([...(await read(refs(...FIFTY))).refs.values()].filter(({ value }) => value)).toHaveLength(50);
  expect(github.requests.map(({ status }) => status)).toEqual([502, 200, 200]);
});

it("never calls CI passing when its checks are hidden or too many to read", async () => {
  const many = Array.from({ length: 501 }, (_, n) => ({ name: `job ${n}`, conclusion: "success" }));
  const { read } = await withGithub({
    pulls: [
      { number: 1, checks: green, checksHidden: true, statuses: [{ context: "cla", state: "success" }] },
      { number: 2, checks: [{ name: "unit", conclusion: "failure" }], checksHidden: true },
      { number: 3, checks: many },
    ],
  });
  expect([...(await read(refs(1, 2, 3))).refs.values()].map(({ value }) => value?.ci)).toMatchObject([
    { state: "unknown" },
    { state: "unknown", notPassing: [{ conclusion: "failure" }] },
    { state: "unknown" },
  ]);
});

it("keeps an issue whose blockers are denied, and calls them unknown", async () => {
  const { read, github } = await withGithub({
    issues: [
      { number: 1, state: "closed", closedBy: "c0ffee" },
      { number: 2 },
      { number: 3, blockedBy: ["#1", "#2"] },
      { number: 4, blockedBy: ["#1"], blockersHidden: true },
      { number: 5, blockedBy: ["#1"] },
    ],
  });
  github.fail({ deny: "acme/shop#2" });
  expect([...(await read(refs(3, 4, 5))).refs.values()].map(({ value }) => value)).toMatchObject([
    { state: "open", blockers: null },
    { state: "open", blockers: null },
    { blockers: [{ ref: "acme/shop#1", closedBy: "c0ffee" }] },
  ]);
});

it("prefers GitHub's review decision to the reviews", async () => {
  const reviews = [{ author: "bo", state: "approved" as const }];
  const { readOne } = await withGithub({
    pulls: [{ number: 1, reviewDecision: "review_required", reviews }],
  });
  expect((await readOne(1)).value?.review).toBe("required");
});

it.each([
  [["blockedBy", "event"], "passing"],
  [[...OPTIONAL_FIELDS], "unknown"],
])("reads an Enterprise Server that lacks %s, and remembers it", async (lacks, state) => {
  const repo = { issues: [{ number: 1 }], pulls: [{ number: 2, checks: green }] };
  const { read, github } = await withGithub(repo, TOKEN, { lacks });
  await read(refs(1, 2));
  github.requests.length = 0;
  const branches = [{ repo: REPO, branch: "change-2" }];
  expect((await read(refs(1))).refs.get("acme/shop#1")?.value).toMatchObject({
    state: "open",
    blockers: null,
  });
  expect([...(await read({ ...refs(), branches })).branches.values()][0]?.value?.ci?.state).toBe(state);
  expect(github.requests).toHaveLength(2);
});
