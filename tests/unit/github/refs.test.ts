import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { endpointsOf, enterpriseHostOf } from "@/lib/github/endpoints";
import { findRefs, formatRef, parseRef, repoOfRemote, repoSchema } from "@/lib/github/refs";

const found = (text: string, repo: string | null = "Acme/App") => findRefs(text, repo).map(formatRef);
const own = (...numbers: number[]) => numbers.map((number) => `acme/app#${number}`);

describe("findRefs", () => {
  it.each([
    ["Fixes #12.", own(12)],
    ["#12 is merged (#13), see #14/#15 and #12", own(12, 13, 14, 15)],
    ["**#7**: blocked by `#123456`", own(7, 123456)],
    ["Blocker: #123; border fix in #456", own(123, 456)],
    ["PR 12, issue 13, pull request #14, PR#15", own(12, 13, 14, 15)],
    ["gh pr view 12 --comments && gh issue close 13", own(12, 13)],
    ["gh pr checks 12 --watch --repo Other/Lib", ["other/lib#12"]],
    ["gh pr view -R other/lib 12", ["other/lib#12"]],
    ["gh pr view 12; gh pr list -R other/lib", own(12)],
    ["gh api repos/other/lib/pulls/3/reviews", ["other/lib#3"]],
    ["PR Other/Neo.js#4", ["other/neo.js#4"]],
    ["<https://github.com/other/lib/pull/5/files#diff-1>", ["other/lib#5"]],
    ["github.com/other/lib/issues/6#issuecomment-99.", ["other/lib#6"]],
    ["[#6](https://github.com/other/lib/issues/6)", ["other/lib#6"]],
    ["#2147483647 #2147483648 #99999999999", own(2147483647)],
  ])("reads %s", (text, refs) => expect(found(text)).toEqual(refs));

  it.each([
    "a { color: #123456; border: 1px solid #333 }",
    "box-shadow: 0 0 2px #111, 0 0 4px #222;",
    '--accent: #112233; <path fill="#123"/> bg-[#123456] { primary: "#445566" }',
    "#000 #007 #0 #12ab34 #1.5",
    "&#8212; &#39;",
    "# 12 monkeys\n## 3\n##4",
    '[setup](#1) [usage](#2-usage) <a href="#3">',
    "https://example.com/page#12 https://example.com/a/b#12 docs/guide.md#12 src/a/b#3 page#4",
    "https://gitlab.com/a/b/issues/1 https://github.com.example.com/a/b/pull/2",
    "tissue 12, expr 3, issue 2026-01-02, PR 50% done",
    "gh pr view 12 --repo $REPO",
  ])("sees none in %s", (text) => expect(found(text)).toEqual([]));

  it("needs a repository for a short ref", () => {
    expect(found("#1, PR 2 and a/b#3", null)).toEqual(["a/b#3"]);
  });

  it("reads links to the Enterprise host", () => {
    expect(findRefs("https://git.corp/a/b/pull/1", null, "git.corp")).toEqual([{ repo: "a/b", number: 1 }]);
  });

  it.each(["a", "a/", "#", "#1", " ", "gh pr view ", "http://", "a-", "color: #111 "])(
    "gets through half a megabyte of %j",
    (unit) => expect(found(`${unit.repeat(500_000 / unit.length)}\nz/z#9`).at(-1)).toBe("z/z#9"),
  );
});

describe("any ref", () => {
  const ref = fc.record({
    repo: fc.stringMatching(/^[a-zA-Z0-9][a-zA-Z0-9-]{0,20}\/[a-zA-Z0-9_-]{1,30}$/),
    number: fc.integer({ min: 1, max: 2 ** 31 - 1 }),
  });

  it("survives formatting and parsing", () => {
    const property = fc.property(ref, ({ repo, number }) => {
      const expected = { repo: repo.toLowerCase(), number };
      expect(parseRef(formatRef({ repo, number }), null)).toEqual(expected);
      expect(parseRef(`https://github.com/${repo}/pull/${number}`, null)).toEqual(expected);
      expect(parseRef(` #${number}\r\n`, repo)).toEqual(expected);
    });
    fc.assert(property, { seed: 1 });
  });

  it("is found in order, once", () => {
    const glue = fc.constantFrom(" ", ", ", "\r\n", ") and (", " – ");
    const property = fc.property(fc.array(ref), glue, (refs, between) => {
      const text = [...refs, ...refs].map(({ repo, number }) => `${repo}#${number}`).join(between);
      expect(found(text)).toEqual([...new Set(refs.map(formatRef))]);
    });
    fc.assert(property, { seed: 2 });
  });

  it("found in noise is valid", () => {
    const unit = fc.constantFrom(
      "#",
      "/",
      "1",
      "0",
      "a",
      ".",
      " ",
      "PR ",
      "github.com/",
      "/pull/",
      "gh pr view ",
    );
    const property = fc.property(fc.string({ unit, maxLength: 40, size: "max" }), (text) => {
      for (const each of findRefs(text, "a/b")) expect(parseRef(formatRef(each), null)).toEqual(each);
    });
    fc.assert(property, { seed: 3, numRuns: 1000 });
  });
});

it.each(["", "#", "#0", "see #12", "#12 #13", "a/..#1", "a/b/c#1", "#4294967296"])(
  "parseRef refuses %j",
  (text) => {
    expect(parseRef(text, "a/b")).toBeNull();
  },
);

it.each([
  ["https://github.com/Acme/App.git", "acme/app"],
  ["https://user:secret@github.com/acme/app/", "acme/app"],
  ["git@github.com:acme/neo.js.git\n", "acme/neo.js"],
  ["ssh://git@ssh.github.com:443/acme/.github.git", "acme/.github"],
  ["git@git.corp:acme/app.git", "acme/app"],
  ["git@gitlab.com:acme/app.git", null],
  ["https://github.com@example.com/acme/app", null],
  ["https://github.com/acme", null],
  ["/srv/git/app.git", null],
])("repoOfRemote(%j) is %j", (url, repo) => expect(repoOfRemote(url, "git.corp")).toBe(repo));

it("repoSchema takes owner/name only", () => {
  expect(repoSchema.parse(" Acme/App ")).toBe("acme/app");
  for (const bad of ["acme", "a/b/c", "a/..", "a/b?c", "-a/b"])
    expect(repoSchema.safeParse(bad).success).toBe(false);
});

it.each([
  [{ GITHUB_API_URL: "" }, "https://api.github.com", "https://api.github.com/graphql", undefined],
  [
    { GITHUB_API_URL: "https://git.corp/api/v3/" },
    "https://git.corp/api/v3",
    "https://git.corp/api/graphql",
    "git.corp",
  ],
  [
    { GITHUB_GRAPHQL_URL: "https://git.corp/api/graphql" },
    "https://git.corp/api/v3",
    "https://git.corp/api/graphql",
    "git.corp",
  ],
  [
    { GITHUB_API_URL: "https://api.a.ghe.com" },
    "https://api.a.ghe.com",
    "https://api.a.ghe.com/graphql",
    "a.ghe.com",
  ],
])("derives the endpoints from %j", (env, rest, graphql, host) => {
  expect(endpointsOf(env)).toEqual({ rest, graphql });
  expect(enterpriseHostOf(env)).toBe(host);
});
