import { expect, test } from "vitest";
import { bylineOf } from "@/lib/loadmap/warnings/byline";
import { isFirstPerson, saysReadAtStart, statesAlwaysRule } from "@/lib/loadmap/warnings/wording";
import { loadSite } from "../../support/load-site";

test.each([
  {
    judge: saysReadAtStart,
    yes: [
      "- Always read [identity](identity.md) at start",
      "At the start of every session, read rules.md",
      "- [Rules](rules.md) — READ FIRST",
      "- **Always read:** core.md",
      "Read plan.md before doing anything else.",
      "- [Me](me.md): must be read at session start",
      "## At every start",
    ],
    no: [
      "- [Deploys](deploy.md) — read before a release",
      "- [Schema](db.md): always read when changing a migration",
      "- [Boot](boot.md) — the config is read at startup",
      "- [Perf](perf.md) — slow start-up time under load",
      "- [Cache](c.md) — always read-only",
      "- [Startup crash](crash.md) — fails to load at start-up on Windows",
      "## Startup",
    ],
  },
  {
    judge: statesAlwaysRule,
    yes: [
      "Always run the tests.",
      "This rule always applies: use pnpm.",
      "- **NEVER** push to main",
      "IMPORTANT: never commit secrets",
      "Migrations must always be reversible.",
      "- [Git](git.md) — always rebase",
    ],
    no: [
      "The build is not always green.",
      "Never mind the lint.",
      "Always-on workers live in jobs/",
      "- Never reproduced locally",
      "Always fails on Mondays",
      "> Always quote me",
      'He said "never push".',
      "Set `always true`",
    ],
  },
  {
    judge: isFirstPerson,
    yes: ["I spent two hours on it.", "That cost my whole budget", "Then I've learned"],
    no: [
      "Disk I/O is slow",
      "Phase I ends today",
      'The user said "I want tabs"',
      "Run `my tool`",
      "See my-app and MySQL",
    ],
  },
])("$judge.name", ({ judge, yes, no }) => {
  expect(yes.filter((line) => !judge(line))).toEqual([]);
  expect(no.filter(judge)).toEqual([]);
});

test("misplaced instructions are warned of, until the root file carries them", () => {
  const { map, write } = loadSite("claude-code", {
    "memory:MEMORY.md": "## At every start\n- [Me](me.md)\n## Topics\n- [Git](git.md)\n- [Costs](costs.md)",
    "memory:me.md": "I like short answers.",
    "memory:git.md": "Never force-push to main.\n```\nAlways ignore code\n```",
    "memory:costs.md": "---\nauthor: bob\n---\nThe retry cost me a day, and I paid for it.",
    "api/CLAUDE.md": "Always use zod in this folder.\nAlways ask before a deploy.",
  });
  expect(map().warnings.map(({ code, line, quote }) => [code, line, quote])).toEqual([
    ["rule-does-not-return", 2, "Always ask before a deploy."],
    ["start-read-in-index", 2, "- [Me](me.md)"],
    ["rule-in-memory", 1, "Never force-push to main."],
    ["first-person", 4, "The retry cost me a day, and I paid for it."],
  ]);
  write("CLAUDE.md", "Read me.md at start.\n\n- **Never** force-push to main\n- Always ask before a deploy");
  expect(map(".", "Bob").warnings).toEqual([]);
});

test("a line to read at start is warned of without a link, and in spite of a similar name in the root file", () => {
  const { map, write } = loadSite("claude-code", {
    "CLAUDE.md": "See team-me.md.",
    "memory:MEMORY.md":
      "- Always read the team's norms at start\n\n**Read at every start:**\n- [Me](me(2).md)\n- [Me](me.md)",
    "memory:me.md": "Uploads.",
    "memory:me(2).md": "Uploads.",
  });
  expect(map().warnings.map(({ code, line }) => `${code} ${line}`)).toEqual(
    [1, 4, 5].map((line) => `start-read-in-index ${line}`),
  );
  expect(map().file("memory:me(2).md").loads).toBe("on-demand");
  write("CLAUDE.md", "Always read the team's norms at start: me.md, me(2).md");
  expect(map().warnings).toEqual([]);
});

test.each([
  ["# Notes from the deploy", undefined],
  ["# Notes from debugging uploads", undefined],
  ["Written by hand.", undefined],
  ["---\nauthor: assistant\n---", undefined],
  ["# Notes from bob", "bob"],
  ["Written by @bob on Monday", "bob"],
])("the author of %j is %s", (opening, author) => {
  expect(bylineOf(`${opening}\nI ran it.`)?.author).toBe(author);
});

test("a broken link to a folder of skills or rules is warned of, and a missing import on its own line", () => {
  const { map, link } = loadSite("claude-code", { "CLAUDE.md": "Write `@gone.md` to import.\n\n@gone.md" });
  link(".claude/skills/release", "moved");
  link(".claude/rules/shared", ".claude/rules/shared");
  expect(map().codes).toEqual(["missing-import", "unreadable", "unreadable"]);
  expect(map().warnings[0].line).toBe(3);
});
