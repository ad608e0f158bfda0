import { existsSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { backlogPoints } from "@/lib/github/backlog/fetch";
import { backlogQuery } from "@/lib/github/backlog/query";
import { namedBlockers, namedClosings } from "@/lib/github/backlog/wording";
import { GLANCE_POINTS } from "@/lib/github/glance";
import { batchQuery } from "@/lib/github/graphql/query";
import { POINTS } from "@/lib/github/schedule";
import { branchTarget, refTarget } from "@/lib/github/targets";
import { hintsOf } from "@/lib/github/webhook/hints";
import { isSigned } from "@/lib/github/webhook/signature";
import { pointsOf } from "@/tests/support/github/points";
import { seeded } from "./seeded";

const named = (text: string) => namedBlockers(text, "a/b").join(" ").replaceAll("a/b#", "#");

it.each([
  ["Blocked by #1", "#1"],
  ["**Blocked by:** #1, #2, and C/d#3. See #4.", "#1 #2 c/d#3"],
  ["This depends on issue #1 (the API) and PR #2", "#1 #2"],
  ["blocked on https://github.com/c/d/pull/3.", "c/d#3"],
  ["Depends on [the parser](https://github.com/c/d/issues/3)", "c/d#3"],
  ["\uFEFF## Blocked by\r\n\r\n- [ ] #1 the API, like #9\r\n- #2\r\n\r\n## Notes\r\n- #3", "#1 #2"],
  ["No longer blocked by #1. It isn't blocked by #2, and is not blocked by #3.", ""],
  ["Was blocked by #1, ~~blocked by #2~~, unblocked by #3", ""],
  ["<!-- Blocked by #1 -->\n```\nblocked by #2\n```\n`blocked by #3`", ""],
  ["It depends on the weather, see #1", ""],
  ["Blocked by\n\n#1 is unrelated", ""],
  ["Blocked by https://example.com/c/d/issues/3 or #0", ""],
])("reads the blockers in %j", (text, refs) => expect(named(text)).toBe(refs));

it("reads what a pull request closes", () => {
  expect(namedClosings("Fixes #1. Resolves: c/d#2. Does not fix #3, prefixes #4", "a/b")).toEqual([
    "a/b#1",
    "c/d#2",
  ]);
});

it("names only well-formed refs that the text holds, whatever surrounds them", () => {
  const { pick, below } = seeded(7);
  const pieces = [
    "blocked by ",
    "depends on",
    "#",
    "12",
    "#7",
    "c/d",
    ", ",
    " and ",
    "\n- ",
    "\r\n",
    "`",
    "~~",
    "<!--",
    "-->",
    "[",
    "](",
    "(",
    ")",
    "not ",
    "\0",
    "😀",
  ];
  for (let run = 0; run < 2000; run++) {
    const text = Array.from({ length: below(30) }, () => pick(pieces)).join("");
    for (const ref of namedBlockers(text, "a/b")) {
      expect(ref).toMatch(/^[\w.-]+\/[\w.-]+#[1-9]\d*$/);
      expect(text).toContain(ref.slice(ref.indexOf("#")));
    }
    expect(named(`Blocked by #5\n\n${text}`).split(" ")[0]).toBe("#5");
  }
});

it("paces by what the queries cost under GitHub's formula", () => {
  const cost = (target: ReturnType<typeof refTarget>, lacking: string[] = []) =>
    pointsOf(batchQuery(Array(100).fill(target), new Set(lacking)).query) / 100;
  expect(cost(refTarget("a/b", 1))).toBeCloseTo(POINTS.ref, 1);
  expect(cost(branchTarget("a/b", "x"))).toBeCloseTo(POINTS.branch, 1);
  expect(cost(refTarget("a/b", 1), ["closingIssuesReferences", "blockedBy"])).toBe(GLANCE_POINTS);
  expect(pointsOf(backlogQuery("a/b", null, new Set()).query)).toBe(backlogPoints(undefined));
});

it("checks the signature in GitHub's own example", () => {
  const signature = "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17";
  const check = (given: string) =>
    isSigned("It's a Secret to Everybody", Buffer.from("Hello, World!"), given);
  expect(
    [signature, signature.replace("7", "8"), signature.slice(0, -2), `${signature}00`, ""].map(check),
  ).toEqual([true, false, false, false, false]);
});

it("finds both ends of a link, and makes nothing of a payload of another shape", () => {
  const repository = { full_name: "A/b" };
  const link = {
    repository,
    blocked_issue: { number: 1 },
    blocking_issue: { number: 2 },
    blocking_issue_repo: { full_name: "c/d" },
  };
  expect(hintsOf("issue_dependencies", link).sort()).toEqual([
    "a/b#1",
    "backlog:a/b",
    "backlog:c/d",
    "c/d#2",
  ]);
  expect(hintsOf("status", { repository, branches: [{ name: "Fix" }] })).toEqual(["a/b:Fix", "checks:a/b"]);
  expect(
    hintsOf("push", { repository, issue: "1", branches: 3, check_run: [], pull_request: { number: -1 } }),
  ).toEqual([]);
  expect(hintsOf("issues", { repository: { full_name: "../.." }, issue: { number: 1 } })).toEqual([]);
});

const shared = process.env.WATCHBILL_TEST_SHARED;
const examples = shared && `${shared}/github-webhook-examples/index.json`;

it.skipIf(!examples || !existsSync(examples))("finds the subject of each of Octokit's example events", () => {
  const events: { name: string; examples: Record<string, never>[] }[] = JSON.parse(
    readFileSync(examples!, "utf8"),
  );
  const wanted: Record<string, RegExp> = {
    issues: /#\d+ .*backlog:/,
    issue_comment: /#\d/,
    pull_request: /#\d+ \S+:/,
    pull_request_review: /#\d/,
    check_run: /checks:/,
    check_suite: /checks:/,
    status: /checks:/,
    milestone: /backlog:/,
  };
  for (const { name, examples } of events)
    for (const payload of examples)
      expect(hintsOf(name, payload).join(" "), name).toMatch(wanted[name] ?? /^/);
});
