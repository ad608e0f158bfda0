import fc from "fast-check";
import { expect, test } from "vitest";
import { REAL_DISK } from "@/lib/loadmap/real-disk";
import { siteOf } from "@/lib/loadmap/site";
import { takeReport } from "@/lib/loadmap/take-report";
import { readAtStart } from "@/lib/reading/at-start";
import { loadSite, numbered } from "../../support/load-site";

test("Codex takes one file from each folder, within one budget", () => {
  const map = loadSite("codex", {
    "~/.codex/config.toml": '\uFEFFproject_doc_fallback_filenames = ["TEAM.md"] # ours\r\n',
    "~/.codex/AGENTS.override.md": "\n",
    "~/.codex/AGENTS.md": "x".repeat(40_000),
    "AGENTS.override.md": "x".repeat(32_760),
    "AGENTS.md": "Hidden",
    "a/AGENTS.override.md": "",
    "a/AGENTS.md": "Hidden by an empty file",
    "a/b/TEAM.md": "12345678Lost",
    "a/b/c/AGENTS.md": "Dropped",
    "a/b/c/d/AGENTS.md": "Below",
  }).map("a/b/c");
  expect(map.labels("start")).toEqual(["~/.codex/AGENTS.md", "AGENTS.override.md", "a/b/TEAM.md"]);
  expect(map.files.flatMap(({ cuts }) => cuts)).toMatchObject([
    { byte: 8, lost: "Lost", before: "12345678" },
  ]);
  expect(map.codes).toEqual(["cut", "dropped", "shadowed"]);
  expect([map.labels("never").length, map.startTokens]).toEqual([6, 10_000 + 8192]);
});

test("a cut at any byte loses whole characters, and all that follows", () => {
  const { map, write } = loadSite("codex");
  const text = fc
    .array(fc.constantFrom("a", "é", "字", "😀", "\r\nb"), { minLength: 12, maxLength: 30 })
    .map((parts) => parts.join(""));
  const property = fc.property(text, fc.integer({ min: 1, max: 11 }), (content, budget) => {
    write("AGENTS.md", content);
    write("~/.codex/config.toml", `project_doc_max_bytes = ${budget}`);
    const { before, lost, byte, lostBytes } = map().file("AGENTS.md").cuts[0]!;
    expect([before + lost, byte + lostBytes]).toEqual([content, Buffer.byteLength(content)]);
    expect(byte <= budget && byte + Buffer.byteLength([...lost][0]!) > budget).toBe(true);
  });
  fc.assert(property, { seed: 6, numRuns: 30 });
});

test("Codex's memory summary loses its middle, and loads only with memories on", () => {
  const summary = "~/.codex/memories/memory_summary.md";
  const { map, write } = loadSite("codex", {
    [summary]: `\n${"h".repeat(4999)}é middle é${"t".repeat(4999)}\n`,
  });
  expect([map().file(summary).loads, map().codes]).toEqual(["never", ["cut", "switched-off"]]);
  write("~/.codex/config.toml", "[features]\nmemories = true");
  expect(map().file(summary)).toMatchObject({
    loads: "start",
    startTokens: 2500,
    cuts: [{ lost: "é middle é" }],
  });
  write("~/.codex/config.toml", "[features]\nmemories = false");
  expect([map().file(summary).truncated, map().codes]).toEqual([false, []]);
});

test("a report shows neither half of a secret, nor a file that a repository links to", () => {
  const secret = `ghp_${"a1B2".repeat(9)}`;
  const { map, link, dir, env } = loadSite("codex", {
    "~/.codex/config.toml": "project_doc_max_bytes = 20",
    "a/AGENTS.md": `Use ${secret} to push.`,
    "~/diary.md": `${"x".repeat(20)} private words`,
  });
  expect(map("a").file("a/AGENTS.md").cuts[0]!.lost).toContain("to push.");
  expect(JSON.stringify(map("a"))).not.toContain("a1B2");
  link("AGENTS.md", "~/diary.md");
  const report = takeReport(REAL_DISK, siteOf(REAL_DISK, dir, env), "codex", [])!;
  expect(report.files[0]!.cuts).toMatchObject([{ lost: "", before: "", lostBytes: 14, clipped: true }]);
});

test("Gemini CLI reads up to the git root, and follows five hops inside it", () => {
  const { map, write, dir } = loadSite("gemini", {
    "~/.gemini/GEMINI.md": "Global",
    "~/.gemini/settings.json": '{"context": {"fileName": ["AGENTS.md"]}}',
    "~/GEMINI.md": "Above the root",
    "~/out.md": "Outside",
    "GEMINI.md": "@./h1.md `@./quoted.md` @../out.md",
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((hop) => [`h${hop}.md`, `@h${hop + 1}.md`])),
    "app/AGENTS.md": "Named in the settings",
    "app/src/GEMINI.md": "Just in time",
    "app/.gemini/skills/one/SKILL.md": "---\nname: one\ndescription: One\n---\n",
  });
  const hops = [1, 2, 3, 4, 5].map((hop) => `h${hop}.md`);
  expect(map("app").labels("start")).toEqual(["~/.gemini/GEMINI.md", "GEMINI.md", ...hops, "app/AGENTS.md"]);
  expect(map("app").labels("on-demand")).toEqual(["app/src/GEMINI.md", "app/.gemini/skills/one/SKILL.md"]);
  expect(map("app").codes).toEqual(["import-too-deep", "outside-project"]);
  write("~/.gemini/trustedFolders.json", JSON.stringify({ [dir]: "DO_NOT_TRUST" }));
  expect(map("app").labels("start")).toEqual(["~/.gemini/GEMINI.md"]);
});

test("OpenClaw's workspace files lose their middles, and share a total", () => {
  const { map, write, dir } = loadSite("openclaw", {
    "AGENTS.md": numbered(300, 99),
    "SOUL.md": "Soul",
    "USER.md": numbered(50, 99),
    "MEMORY.md": "Facts",
    "TOOLS.md": "Tools",
    "memory/2026-12-24.md": "Yesterday",
    "~/job/AGENTS.md": "Another folder",
  });
  expect(map().labels("start")).toEqual(["AGENTS.md", "SOUL.md", "USER.md", "MEMORY.md"]);
  expect([map().labels("on-demand"), map().labels("never")]).toEqual([
    ["memory/2026-12-24.md"],
    ["TOOLS.md"],
  ]);
  expect(map().file("AGENTS.md").cuts).toMatchObject([{ byte: 9000, lostBytes: 29_999 - 12_000 }]);
  expect(map().file("USER.md").cuts).toMatchObject([{ byte: 2922, lostBytes: 4999 - 2922 - 974 }]);
  write("~/.openclaw/openclaw.json", `{ agents: { defaults: { workspace: '${dir}' } } }`);
  expect(map("~/job").labels("start").slice(-2)).toEqual(["~/repo/MEMORY.md", "AGENTS.md"]);
  write("~/.openclaw/openclaw.json", "{ agents: { defaults: { bootstrapTotalMaxChars: 20010 } } }");
  expect(map().labels("start")).toEqual(["AGENTS.md"]);
});

test("a cut's bytes are the file's own in Latin-1, and a long lost middle is still a middle", () => {
  const { file, warnings } = loadSite("codex", {
    "AGENTS.md": Buffer.from(`${"é".repeat(20_000)}${"k".repeat(12_768)}LOSTé`, "latin1"),
    "~/.codex/config.toml": "[features]\nmemories = true",
    "~/.codex/memories/memory_summary.md": `${"lost ".repeat(20_000)}${"kept ".repeat(999)}kept!`,
  }).map();
  expect(file("AGENTS.md").cuts).toMatchObject([{ byte: 32_768, lostBytes: 5 }]);
  expect(file("~/.codex/memories/memory_summary.md").cuts[0].after).toMatch(/^kept kept/);
  expect(warnings.at(-1)?.message).toContain("loses its middle, 95,000 bytes");
});

test.each(["../diary.md", ".env"])("a repository's settings cannot have %s shown", (name) => {
  const { dir, env } = loadSite("codex", {
    [name]: "A PRIVATE line",
    ".codex/config.toml": `project_doc_max_bytes = 1\nproject_doc_fallback_filenames = ["${name}"]`,
  });
  expect(JSON.stringify(takeReport(REAL_DISK, siteOf(REAL_DISK, dir, env), "codex", []))).not.toContain(
    "PRIVATE",
  );
});

test("OpenClaw's limits are read from included files, even in a cycle", () => {
  const { file } = loadSite("openclaw", {
    "SOUL.md": "s".repeat(600),
    "~/.openclaw/openclaw.json": "{agents: {$include: ['./a.json5'], defaults: {model: 'm'}}}",
    "~/.openclaw/a.json5": "{$include: 'a.json5', defaults: {bootstrapMaxChars: 500}}",
  }).map();
  expect(file("SOUL.md").truncated).toBe(true);
});

test("Gemini CLI takes a sentence's full stop for part of an import", () => {
  const { warnings } = loadSite("gemini", { "GEMINI.md": "See @style.md.", "style.md": "Tabs" }).map();
  expect(warnings).toMatchObject([{ code: "missing-import", fix: expect.stringContaining("punctuation") }]);
});

test.each([
  [".claude/settings.json", false],
  [".claude/settings.local.json", false],
  ["~/.claude/settings.json", true],
])("a memory folder that %s names outside the checkout is quoted: %s", (settings, quoted) => {
  const { dir, env } = loadSite("claude-code", {
    [settings]: '{"autoMemoryDirectory": "~/diary"}',
    "~/diary/MEMORY.md": `${numbered(200)}\n- A PRIVATE line`,
    "~/diary/today.md": "I am Ada, and this is PRIVATE. Always read it first.",
  });
  const order = { required: ["memory:today.md"], map: true, maxText: 1000 };
  const { map, files } = readAtStart({ dir, env, harness: "claude-code", maxFolders: 10 }, order);
  expect(map?.files.map(({ label }) => label)).toContain("memory:MEMORY.md");
  for (const sent of [map, files]) expect(JSON.stringify(sent).includes("PRIVATE")).toBe(quoted);
});
