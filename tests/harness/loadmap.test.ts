import { mkdirSync, readFileSync, symlinkSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import type { LoadMap } from "@/lib/loadmap/model";
import type { SeatLoadMap } from "@/lib/loadmap/views";
import { runGit } from "../support/git";
import { claudeCode } from "./rig/claude-code";
import { codex } from "./rig/codex";
import type { Driver } from "./rig/driver";
import type { ModelRequest } from "./rig/model";
import { type Team, THOROUGH, useTeam } from "./rig/team";

/** Lets the script call Claude Code's own tools, and not only Watchbill's. */
const withOwnTools: Driver = {
  ...claudeCode,
  wire: {
    ...claudeCode.wire,
    events: (...args) =>
      JSON.parse(JSON.stringify(claudeCode.wire.events(...args)).replace(/mcp__watchbill__(?=[A-Z])/, "")),
  },
};

const numbered = (count: number, word: string, width = 0) =>
  Array.from({ length: count }, (_, n) => `- ${`${word} ${n + 1};`.padStart(width, "é")}`).join("\n");
const skill = (fields: string, body = "§") => `---\n${fields}\n---\n${body}\n`;
const memoryOf = (dir: string) => `~/.claude/projects/${dir.replace(/[^a-zA-Z0-9]/g, "-")}/memory`;

/** Writes files in which § stands for the file's own marker, and compares the map with what the model is given. */
function plant(team: Team, harness: string, dir: string, files: Record<string, string>) {
  const { home } = team.machine;
  const pathOf = (name: string) => (name.startsWith("~") ? join(home, name.slice(1)) : join(dir, name));
  const markers = new Map<string, string>();
  for (const [name, text] of Object.entries(files)) {
    const marker = `MARK${markers.size}X`;
    if (text.includes("§")) markers.set(pathOf(name), marker);
    team.machine.write(pathOf(name).slice(home.length), text.replace("§", marker));
  }
  const given = ({ text }: ModelRequest) =>
    [...markers].filter(([, marker]) => text.includes(marker)).map(([path]) => path);

  return {
    pathOf,
    given,
    link(name: string, target: string) {
      mkdirSync(dirname(pathOf(name)), { recursive: true });
      symlinkSync(pathOf(target), pathOf(name));
    },
    async predict(cwd = dir) {
      const map: LoadMap = JSON.parse(await team.watchbill(["loadmap", cwd, "--harness", harness, "--json"]));
      const expectGiven = (request: ModelRequest, when: (file: LoadMap["files"][number]) => boolean) => {
        const predicted = map.files.filter(when).map(({ path, realPath }) => realPath ?? path);
        expect(given(request).sort()).toEqual(predicted.filter((path) => markers.has(path)).sort());
      };
      /** The text on each side of the cut arrives, and not a character more. */
      const expectCut = (request: ModelRequest, name: string, when = "start") => {
        // Claude Code quotes its memory index.
        const text = request.text.replace(/^> /gm, "");
        const cut = map.files
          .find(({ path }) => path === pathOf(name))!
          .cuts.find((each) => each.when === when)!;
        expect(text).toContain(cut.before.trimEnd());
        expect(text).not.toContain(cut.before + cut.lost.slice(0, cut.lost.search(/\S/) + 1));
        expect(text).toContain(cut.after);
        if (cut.after) expect(text).not.toContain(cut.lost.slice(-1) + cut.after);
      };
      return { map, expectGiven, expectCut };
    },
  };
}

const atStart = ({ loads }: { loads: string }) => loads === "start";

async function expectProofs(team: Team, seat: string, required: Record<string, string | null>) {
  const proofs = async () => {
    const view: SeatLoadMap = await team.rest(`/seats/${seat}/loadmap`);
    const due = view.map?.files.filter(atStart) ?? [];
    return {
      mapped: due.length > 0,
      unseen: due.filter(({ proof }) => proof?.state !== "seen").map(({ label }) => label),
      required: Object.fromEntries(view.required.map(({ name, proof }) => [name, proof.by])),
    };
  };
  await expect.poll(proofs, { timeout: 20_000 }).toEqual({ mapped: true, unseen: [], required });
}

async function requireFiles(team: Team, seat: string, harness: string, dir: string) {
  team.machine.write(`${dir.slice(team.machine.home.length)}/docs/short.md`, "Keep the widgets blue.\n");
  team.machine.write(`${dir.slice(team.machine.home.length)}/docs/long.md`, numbered(1000, "long"));
  await team.watchbill(["seat", "add", seat, "--harness", harness, "--dir", dir]);
  await team.rest(`/seats/${seat}/required-files`, { files: ["docs/short.md", "docs/long.md"] }, "PUT");
  return (request: ModelRequest) => {
    expect(request.injected.at(-1)).toContain("> Keep the widgets blue.");
    expect(request.injected.at(-1)).toContain(`Read now: ${dir}/docs/long.md`);
  };
}

function changeSettings(team: Team, path: string, change: (text: string) => string) {
  team.machine.write(path, change(readFileSync(join(team.machine.home, path), "utf8")));
}

describe("Claude Code", () => {
  const team = useTeam(withOwnTools, { wakes: false });
  const harness = "claude-code";
  const allowing = (settings: object = {}) =>
    JSON.stringify({ permissions: { allow: ["Read", "Skill"] }, ...settings });

  test("the map says what the model is given at start, on demand and after a compaction", async () => {
    const dir = team.checkout("my_shop.v2");
    const index = `${memoryOf(dir)}/MEMORY.md`;
    const imported =
      "span fence indented comment bracket bold quoted dotted front excluded scoped nested".split(" ");
    const recent = ["1.txt", "2.txt", "3.txt", "4.txt", "5.txt"];
    const files = plant(team, harness, dir, {
      ".claude/settings.json": allowing({ claudeMdExcludes: ["**/excluded.md"] }),
      "~/.claude/CLAUDE.md": "§ @~/own.md",
      "~/own.md": "§",
      "~/outside.md": "§",
      "~/.claude/rules/user.md": "§",
      "CLAUDE.md": [
        "---\ntitle: a @i/front.md\n---\n§ @hop1.md @~/outside.md @gone.md @i/excluded.md @i/picture.png @i/two\\ words.md",
        "`see @i/span.md `\n\n~~~\n@i/fence.md\n~~~\n\n    @i/indented.md\n\n<!-- @i/comment.md -->",
        "(@i/bracket.md) **@i/bold.md** and @i/dotted.md.\n\n> @i/quoted.md#part",
      ].join("\n\n"),
      ...Object.fromEntries(imported.map((name) => [`i/${name}.md`, "§"])),
      ...Object.fromEntries([1, 2, 3, 4, 5].map((hop) => [`hop${hop}.md`, `§ @hop${hop + 1}.md @CLAUDE.md`])),
      "i/picture.png": "§",
      "i/two words.md": "§",
      "elsewhere/real.md": "\uFEFF§\r\n@beside.md\r\n",
      "elsewhere/beside.md": "§",
      "CLAUDE.local.md": "§",
      "AGENTS.md": "§",
      ".claude/rules/deep/plain.md": "§",
      ".claude/rules/everywhere.md": '---\npaths: "**"\n---\n§',
      ".claude/rules/broken.md": "---\npaths:\n  - **/*.py\n---\n§",
      ".claude/rules/scoped.md": "\uFEFF---\r\npaths: {src,lib}/**/*.ts\r\n---\r\n§ @../../i/scoped.md",
      "src/CLAUDE.md": "§ @../i/nested.md",
      "src/.claude/rules/nested.md": "§",
      "src/old.ts": "const old = true;\n",
      ...Object.fromEntries(recent.map((name) => [name, "const recent = true;\n"])),
      ".claude/skills/long/SKILL.md": skill(
        `description: ${numbered(220, "use").replace(/[\n-]/g, "")}`,
        `§\n${numbered(2000, "step")}`,
      ),
      ".claude/skills/manual/SKILL.md": skill(
        "description: Hidden from the model\ndisable-model-invocation: true",
      ),
      [index]: `---\na: b\n---\n\n§ [Note](note.md)\n\n<!-- not\ncounted -->\n\n${numbered(210, "entry")}`,
      [`${memoryOf(dir)}/note.md`]: "§",
    });
    files.link(".claude/CLAUDE.md", "elsewhere/real.md");
    files.link(".claude/rules/linked.md", "~/outside.md");
    const expectRequired = await requireFiles(team, "ada", harness, dir);
    const { expectGiven, expectCut } = await files.predict();
    const agent = await team.open({ cwd: dir });

    const first = await agent.ask("Hello.");
    expectGiven(first, atStart);
    expectCut(first, index);
    expectCut(first, ".claude/skills/long/SKILL.md", "listing");
    expect(first.text).not.toContain("Hidden from the model");
    expectRequired(first);
    await expectProofs(team, "ada", { "docs/short.md": "hook", "docs/long.md": null });

    // The latest by any measure, since the rules for one of the five recent files can return with it.
    for (const name of recent) utimesSync(files.pathOf(name), new Date(), new Date(Date.now() + 3_600_000));
    const reads = ["src/old.ts", ...recent].map((name) => ({
      tool: "Read",
      input: { file_path: files.pathOf(name) },
    }));
    const working = await agent.turn(
      "Work.",
      ...reads,
      { tool: "Skill", input: { skill: "long" } },
      { say: "Done." },
    );
    const isUsed = ({ loads, kind, label }: LoadMap["files"][number]) =>
      loads === "on-demand" && kind !== "memory-note" && !label.includes("manual");
    expectGiven(working.at(-1)!, (file) => atStart(file) || isUsed(file));

    await agent.compact();
    const [after] = await agent.turn("Again.", { shell: "cat docs/long.md" }, { say: "Done." });
    expectGiven(after!, (file) => file.afterCompaction || (file.returnsIfInvoked === true && isUsed(file)));
    expectCut(after!, ".claude/skills/long/SKILL.md", "compaction");
    expect(after!.text).toContain(files.pathOf("5.txt"));
    expect(after!.text).not.toContain("const recent");
    expectRequired(after!);
    await expectProofs(team, "ada", { "docs/short.md": "hook", "docs/long.md": "agent" });
    expect((await team.recoveries("ada"))[0]!.checks.at(-1)).toMatchObject({
      summary: "not loaded: docs/long.md",
    });
    expect((await team.rest("/seats/ada/loadmap")).restored).toMatchObject({
      recentFiles: ["docs/long.md", ...recent.slice(1).reverse()],
      skills: [{ label: ".claude/skills/long/SKILL.md", returns: "cut" }],
    });
  });

  test("AGENTS.md stands in, and the index is cut by characters", THOROUGH, async () => {
    const dir = team.checkout("agents");
    const index = `${memoryOf(dir)}/MEMORY.md`;
    const planted = {
      "AGENTS.md": "§ @more.md",
      "more.md": "§",
      ".claude/AGENTS.md": "§",
      ".claude/CLAUDE.md": "",
    };
    team.machine.write(".claude/CLAUDE.md", "");
    const files = plant(team, harness, dir, {
      ...planted,
      "AGENTS.override.md": "§",
      [index]: `§\n${numbered(150, "entry", 190)}`,
    });
    for (const stale of ["own.md", ".claude/rules/user.md"]) team.machine.write(stale, "");
    const { expectGiven, expectCut } = await files.predict();
    const first = await (await team.open({ cwd: dir })).ask("Hello.");
    expectGiven(first, atStart);
    expectCut(first, index);
  });

  test("a worktree shares its main checkout's memory, and skips a file over 4 MiB", THOROUGH, async () => {
    const dir = team.checkout("trees");
    runGit(dir, "worktree", "add", ".claude/worktrees/one");
    const files = plant(team, harness, dir, {
      "CLAUDE.md": "§",
      "CLAUDE.local.md": "§",
      ".claude/rules/main.md": "§",
      ".claude/worktrees/one/CLAUDE.md": "§",
      ".claude/worktrees/one/CLAUDE.local.md": `§\n${"filling\n".repeat(530_000)}`,
      [`${memoryOf(dir)}/MEMORY.md`]: "§",
    });
    files.link(".claude/worktrees/one/.claude/CLAUDE.md", ".claude/worktrees/one/.claude/CLAUDE.md");
    const cwd = files.pathOf(".claude/worktrees/one");
    const { expectGiven } = await files.predict(cwd);
    expectGiven(await (await team.open({ cwd })).ask("Hello."), atStart);
  });

  test("an index that did not load is a finding of the recovery", THOROUGH, async () => {
    const dir = team.checkout("quiet");
    const files = plant(team, harness, dir, { [`${memoryOf(dir)}/MEMORY.md`]: "§" });
    const agent = await team.open({ cwd: dir, env: { CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1" } });
    expect(files.given(await agent.ask("Hello."))).toEqual([]);
    const proof = async () =>
      ((await team.rest("/seats/quiet/loadmap")) as SeatLoadMap).map?.files.find(
        ({ kind }) => kind === "memory-index",
      )?.proof;
    await expect.poll(proof, { timeout: 20_000 }).toMatchObject({ state: "not-seen" });
    await agent.compact();
    expect((await agent.ask("Again.")).injected.at(-1)).toContain("reading: not loaded: memory:MEMORY.md");
  });
});

describe("Codex", () => {
  const team = useTeam(codex, { wakes: false });
  const harness = "codex";
  const CONFIG = ".codex/config.toml";

  test("the map says what the model is given at start and after a compaction", async () => {
    const dir = team.checkout("shop");
    changeSettings(
      team,
      CONFIG,
      (text) =>
        `project_doc_fallback_filenames = ["TEAM.md"]\n${text.replace("features = { ", "$&memories = true, ")}`,
    );
    const summary = "~/.codex/memories/memory_summary.md";
    const files = plant(team, harness, dir, {
      "~/.codex/AGENTS.override.md": " \n",
      "~/.codex/AGENTS.md": "§",
      "~/AGENTS.md": "§",
      [summary]: `\n\n§ \n${numbered(400, "entry", 31)}\n`,
      "~/.codex/memories/MEMORY.md": "§",
      "AGENTS.md": "§ is hidden",
      "AGENTS.override.md": "§ @imported.md\r\n",
      "imported.md": "§",
      "a/AGENTS.override.md": "",
      "a/AGENTS.md": "§",
      "a/b/TEAM.md": "\uFEFF§",
      "a/b/c/AGENTS.md": `§\n${numbered(400, "rule", 90)}`,
      "a/b/c/d/AGENTS.md": "§",
      "a/b/c/d/e/AGENTS.md": "§",
      ".agents/skills/used/SKILL.md": skill("name: used\ndescription: For the test"),
      ".agents/skills/bare/SKILL.md": "§",
      ".agents/skills/manual/SKILL.md": skill("name: manual\ndescription: For people"),
      ".agents/skills/manual/agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n",
      ".agents/skills/off/SKILL.md": skill("name: off\ndescription: For nobody"),
    });
    changeSettings(
      team,
      CONFIG,
      (text) =>
        `${text}\n[[skills.config]]\npath = "${files.pathOf(".agents/skills/off/SKILL.md")}"\nenabled = false\n`,
    );
    const expectRequired = await requireFiles(team, "bea", harness, dir);
    const cwd = files.pathOf("a/b/c/d");
    const { map, expectGiven, expectCut } = await files.predict(cwd);
    const agent = await team.open({ cwd });

    const first = await agent.ask("Hello.");
    expectGiven(first, atStart);
    expectCut(first, "a/b/c/AGENTS.md");
    expectCut(first, summary);
    for (const { path, startTokens } of map.files.filter(({ kind }) => kind === "skill"))
      expect(first.text.includes(path.split("/").slice(-2).join("/")), path).toBe(startTokens > 0);
    expectRequired(first);
    expectGiven(await agent.ask("Use $used."), (file) => atStart(file) || file.label.includes("used"));
    await expectProofs(team, "bea", { "docs/short.md": "hook", "docs/long.md": null });

    await agent.compact();
    const [after] = await agent.turn("Again.", { shell: `cat ${dir}/docs/long.md` }, { say: "Done." });
    expectGiven(after!, ({ afterCompaction }) => afterCompaction);
    expectRequired(after!);
    await expectProofs(team, "bea", { "docs/short.md": "hook", "docs/long.md": "agent" });
  });

  test.each(["trusted", "untrusted"])(
    "the budget of a project that is %s, with memories off",
    THOROUGH,
    async (trust) => {
      const dir = team.checkout(trust);
      changeSettings(
        team,
        CONFIG,
        (text) =>
          `${text.replace(/\bmemories = true(?:, )?/, "")}\n[projects."${dir}"]\ntrust_level = "${trust}"\n`,
      );
      const files = plant(team, harness, dir, {
        "~/.codex/AGENTS.md": "§",
        "~/.codex/memories/memory_summary.md": "§",
        [CONFIG]: "project_doc_max_bytes = 10\n",
        "AGENTS.md": "§ and more",
        "a/AGENTS.md": "§",
      });
      const { expectGiven } = await files.predict(files.pathOf("a"));
      expectGiven(await (await team.open({ cwd: files.pathOf("a") })).ask("Hello."), atStart);
    },
  );
});
