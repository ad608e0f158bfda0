import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { importsIn } from "@/lib/harnesses/claude-code/loading/markdown";
import { formatFindings } from "@/lib/loadmap/format";
import { loadMapSchema } from "@/lib/loadmap/model";
import { loadSite, numbered } from "../../support/load-site";

const site = (files: Parameters<typeof loadSite>[1]) => loadSite("claude-code", files);

test("files load in order, and only those at start return", () => {
  const map = site({
    "~/system/etc/claude-code/CLAUDE.md": "Managed",
    "~/.claude/CLAUDE.md": "User",
    "~/.claude/settings.json": '\uFEFF{ // mine\r\n "claudeMdExcludes": ["**/etc/**", "**/vendor/**"], }',
    "~/CLAUDE.md": "Above",
    "CLAUDE.md": "Root",
    "CLAUDE.local.md": "Local",
    "AGENTS.md": "Unused",
    ".claude/rules/all.md": "Everywhere",
    ".claude/rules/api.md": "---\npaths: src/{a,b}/**, lib/**\n---\nScoped",
    "src/CLAUDE.md": "Nested",
    "vendor/CLAUDE.md": "Excluded",
    "node_modules/other/CLAUDE.md": "Not ours",
  }).map();
  const start = [
    "~/system/etc/claude-code/CLAUDE.md",
    "~/.claude/CLAUDE.md",
    "~/CLAUDE.md",
    "CLAUDE.md",
    ".claude/rules/all.md",
    "CLAUDE.local.md",
  ];
  expect(map.labels("start")).toEqual(start);
  expect(map.files.filter((file) => file.afterCompaction).map(({ label }) => label)).toEqual(start);
  expect(map.labels("on-demand")).toEqual([".claude/rules/api.md", "src/CLAUDE.md"]);
  expect(map.labels("never")).toEqual(["AGENTS.md", "vendor/CLAUDE.md"]);
  expect(map.file(".claude/rules/api.md").globs).toEqual(["src/{a,b}/**", "lib/**"]);
  expect(map.warnings).toEqual([]);
  expect(formatFindings(map, "Claude Code")).toContain("(Claude Code 2.1.358, checked by running it)");
});

test("imports stop at four hops, and only what was meant as one is warned of", () => {
  const { map, write, dir } = site({
    "CLAUDE.md":
      "@1.md @shared.md @~/mine.md\nAsk @alice about @types/node, @/lib/utils.ts or a@b.md.\n@docs/gone.md",
    ...Object.fromEntries([1, 2, 3, 4, 5].map((hop) => [`${hop}.md`, `@${hop + 1}.md`])),
    "shared.md": "@1.md @CLAUDE.md",
    "~/mine.md": "Outside",
  });
  expect(map().labels("start")).toEqual(["CLAUDE.md", "1.md", "2.md", "3.md", "4.md", "shared.md"]);
  expect(map().codes).toEqual(["import-cycle", "import-too-deep", "missing-import", "outside-project"]);
  expect(map().warnings.at(-1)).toMatchObject({ line: 3, message: expect.stringContaining("@docs/gone.md") });
  write(
    "~/.claude.json",
    JSON.stringify({ projects: { [dir]: { hasClaudeMdExternalIncludesApproved: true } } }),
  );
  expect(map().file("~/mine.md").loads).toBe("start");
});

test("an import is found in prose and never in code or comments, wherever the text is split", () => {
  const blocks = fc.constantFrom(
    "See @yes.md.",
    "- one\n  - @yes.md",
    "`@no.md` and ``a ` @no.md``",
    "```\n@no.md\n\n@no.md\n```",
    "````md\n```\n@no.md\n```\n````",
    "1. step\n   ~~~\n   @no.md\n   ~~~",
    "<!--\n@no.md\n\n@no.md\n-->",
    "Text\n\n    @no.md",
    "Words. ".repeat(400),
  );
  const property = fc.property(
    fc.array(blocks, { maxLength: 12 }),
    fc.constantFrom("\n", "\r\n"),
    (parts, end) => {
      const text = parts.join("\n\n").replaceAll("\n", end);
      expect(importsIn(text)).toEqual(text.includes("@yes") ? ["yes.md"] : []);
    },
  );
  fc.assert(property, { seed: 6, numRuns: 60 });
});

test.each([
  ["200 lines", `${numbered(200)}\n\n`, null],
  ["201 lines", numbered(201), 201],
  ["a BOM and CRLF", `\uFEFF${numbered(201).replaceAll("\n", "\r\n")}`, 201],
  ["front matter and a comment", `---\na: b\n---\n<!-- a\nb -->\n\n${numbered(201)}`, 207],
  ["25,000 characters", numbered(125, 199, "é"), null],
  ["more", numbered(126, 199), 126],
])("an index of %s", (_, text, line) => {
  const map = site({ "memory:MEMORY.md": text }).map();
  const { cuts, truncated } = map.file("memory:MEMORY.md");
  expect([truncated, cuts[0]?.line ?? null, map.codes]).toEqual([line !== null, line, line ? ["cut"] : []]);
  if (cuts[0]) expect(Buffer.from(text).subarray(cuts[0].byte).toString()).toBe(cuts[0].lost);
});

test("notes load by the index's links, and a worktree has its main checkout's", () => {
  const { map, write, dir } = site({
    "memory:MEMORY.md": `[A](a%20b.md#top), [[named]], \`bare.md\`, [gone](gone.md), [code](src/x.ts)
[web](https://example.com/x.md), \`[no](link.md)\`, README.md\n${numbered(200)}\n[Late](late.md)`,
    "memory:a b.md": "See [deeper](sub/deeper.md) and [[unwritten]].",
    "memory:c.md": "---\nname: named\n---\n",
    ...Object.fromEntries(["bare", "late", "orphan", "sub/deeper"].map((name) => [`memory:${name}.md`, ""])),
    "src/x.ts": "",
    ".git/worktrees/tree/commondir": "../..\n",
  });
  expect(map().labels("on-demand")).toEqual(
    ["a b", "c", "bare", "late", "sub/deeper"].map((name) => `memory:${name}.md`),
  );
  expect([map().file("memory:late.md").rule, map().labels("never")]).toEqual([
    "note-past-cut",
    ["memory:orphan.md"],
  ]);
  expect(map().codes).toEqual(["cut", "missing-note"]);
  write("~/tree/.git", `gitdir: ${dir}/.git/worktrees/tree\n`);
  expect(map("~/tree").labels("start")).toEqual(["memory:MEMORY.md"]);
  write(".claude/settings.local.json", '{"autoMemoryEnabled": false}');
  expect(map().labels("start")).toEqual([]);
});

test("a skill costs its description, and returns up to its cap", () => {
  const map = site({
    "~/.claude/skills/same/SKILL.md": "---\ndescription: Use when: it is mine\n---\n",
    ".claude/skills/same/SKILL.md": "The project's",
    ".claude/skills/long/SKILL.md": `---\ndescription: >\n  ${"word\n  ".repeat(307)}lost tail\nname: x\n---\n${numbered(300, 99)}`,
    ".claude/skills/manual/SKILL.md": "---\ndescription: Hidden\ndisable-model-invocation: true\n---\n",
  }).map();
  expect(map.file("~/.claude/skills/same/SKILL.md")).toMatchObject({
    loads: "on-demand",
    startTokens: 7,
    returnsIfInvoked: true,
  });
  expect(map.file(".claude/skills/same/SKILL.md").loads).toBe("never");
  expect(map.file(".claude/skills/manual/SKILL.md").startTokens).toBe(0);
  const [listing, body] = map.file(".claude/skills/long/SKILL.md").cuts;
  expect([listing!.lost.trim(), body!.when, body!.lost.includes("entry 300;")]).toEqual([
    "lost tail",
    "compaction",
    true,
  ]);
});

test("a looping, dangling, huge, piped or garbled file gives a warning and the rest of the map", () => {
  const { map, link, pathOf } = site({
    "CLAUDE.md": `@pipe.md @good.md\n\n${"> ".repeat(5000)}@good.md`,
    "good.md": "Fine",
    "CLAUDE.local.md": Buffer.alloc(4 * 1024 * 1024 + 1, "a"),
    ".claude/settings.json": "{ not json",
    ".claude/rules/wide.md": Buffer.from("\uFEFFRule", "utf16le"),
    "memory:MEMORY.md/inside": "",
  });
  execFileSync("mkfifo", [pathOf("pipe.md")]);
  link(".claude/CLAUDE.md", ".claude/CLAUDE.md");
  link(".claude/rules/dangling.md", "nowhere.md");
  link(".claude/rules/again", ".claude/rules");
  link("src/up", ".");
  const drawn = map();
  expect(drawn.labels("start")).toEqual(["CLAUDE.md", "good.md", ".claude/rules/wide.md"]);
  expect(drawn.codes).toEqual(["encoding", "settings", "too-large", ...Array(4).fill("unreadable")]);
  expect(loadMapSchema.safeParse(drawn).error).toBeUndefined();
  expect(() => map("good.md")).toThrow("is not a folder");
  expect(() => loadSite("pi").map()).toThrow("--harness must be one of claude-code, codex, gemini, openclaw");
});
