import { mkdirSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { listSources, unwatchFolder, watchFolder, watchFolders } from "@/lib/collector/folders";
import { createFollower } from "@/lib/collector/follower";
import { runCollector } from "@/lib/collector/run";
import { ownShelf } from "@/lib/collector/shelf";
import type { Context } from "@/lib/core/context";
import { allItems, archivedText, eventually, importLines, sessionRow, turnsOf } from "../../support/record";
import { restClient } from "../../support/rest";
import { openTestStore, scratchFolder } from "../../support/store";
import { appendTo, claudeSession, codexSession } from "../../support/transcripts";

async function collect(ctx: Context) {
  const collector = await runCollector(ctx);
  onTestFinished(collector.stop);
  return collector;
}

const seePrompts = (ctx: Context, expected: string[]) =>
  eventually(async () => expect((await turnsOf(ctx)).map(({ prompt }) => prompt).sort()).toEqual(expected));

describe("the collector", () => {
  it("reads a home only while it is watched, and only its transcripts", async () => {
    const { system, runtime } = await openTestStore();
    const [claude, codex] = [claudeSession(), codexSession()];
    const home = join(runtime.env.HOME!, ".claude");
    const path = appendTo(join(home, claude.relativePath), claude.prompt("a"));
    appendTo(join(home, "history.jsonl"), claudeSession().prompt("outside the projects"));
    appendTo(join(home, "projects", "p", "memory", "MEMORY.md"), "Notes\n");
    const other = appendTo(
      join(runtime.env.HOME!, ".codex", codex.relativePath),
      codex.start(),
      codex.prompt("b"),
    );
    await collect(system);
    const [first, second] = (await listSources(system, {})).folders;
    expect([first, second]).toMatchObject([{ label: "Claude Code", watched: false }, { label: "Codex" }]);

    await watchFolder(system, { id: first!.id });
    await seePrompts(system, ["a"]);
    await unwatchFolder(system, { id: first!.id });
    appendTo(path, claude.prompt("c"));
    await watchFolder(system, { id: second!.id });
    await seePrompts(system, ["a", "b"]);
    appendTo(other, codex.prompt("d"));
    await seePrompts(system, ["a", "b", "d"]);

    await watchFolder(system, { id: first!.id });
    await seePrompts(system, ["a", "b", "c", "d"]);
    const view = { folders: [{ transcripts: 1 }, { transcripts: 1 }], skipped: [], backlog: 0 };
    await eventually(async () => expect(await listSources(system, {})).toMatchObject(view));
  });

  it("notices new folders, waits for half a line, and goes on from its cursor after a restart", async () => {
    const { system, store } = await openTestStore();
    const folder = scratchFolder();
    symlinkSync(folder, join(folder, "loop"));
    await watchFolders(system, [folder]);
    const collector = await collect(system);
    const agent = claudeSession();
    const [a, b, c] = [agent.prompt("a"), agent.prompt("b"), agent.prompt("c")];
    const path = appendTo(join(folder, agent.relativePath), a, b.slice(0, 50));
    await seePrompts(system, ["a"]);
    expect(await store.read.source.findMany()).toMatchObject([{ problems: { torn: 0 } }]);
    appendTo(path, b.slice(50).trimEnd());
    await seePrompts(system, ["a", "b"]);

    await collector.stop();
    appendTo(path, "\n", c);
    await collect(system);
    await seePrompts(system, ["a", "b", "c"]);
    expect(await archivedText(system, agent.sessionId)).toBe(a + b + c);
  });

  it("lists what is no transcript, until it is gone or has become one", async () => {
    const { system } = await openTestStore();
    const folder = scratchFolder();
    const notes = appendTo(join(folder, "notes.txt"), "Buy milk\n");
    const late = appendTo(join(folder, "late.jsonl"), '{"some":"json"}\n');
    await watchFolders(system, [folder]);
    await collect(system);
    const skipped = async () => (await listSources(system, {})).skipped;
    await eventually(async () => expect(await skipped()).toHaveLength(2));
    expect(await skipped()).toContainEqual({
      host: system.host,
      path: notes,
      reason: expect.stringContaining("not a transcript"),
    });

    rmSync(notes);
    appendTo(late, claudeSession().prompt("a"));
    await seePrompts(system, ["a"]);
    await eventually(async () => expect(await skipped()).toEqual([]));
  });

  it("keeps the archive of a deleted folder, and follows the folder when it is back", async () => {
    const { system, store } = await openTestStore();
    const folder = join(scratchFolder(), "transcripts");
    const agent = claudeSession();
    const first = agent.prompt("a");
    const path = appendTo(join(folder, agent.relativePath), first);
    await watchFolders(system, [folder]);
    await collect(system);
    await seePrompts(system, ["a"]);

    rmSync(folder, { recursive: true });
    await eventually(async () => {
      expect(await store.read.source.findMany()).toMatchObject([{ missingAt: system.now() }]);
      expect((await listSources(system, {})).folders).toMatchObject([{ error: "It does not exist." }]);
    });
    expect(await allItems(system, agent.sessionId)).toMatchObject([{ text: "a" }]);

    appendTo(path, first, agent.prompt("b"));
    await seePrompts(system, ["a", "b"]);
    expect(await store.read.source.findMany()).toMatchObject([{ missingAt: null }]);
  });

  it("reads the newest file first, and lets a followed file pass a large one in mid-read", async () => {
    const { system, store } = await openTestStore();
    const folder = scratchFolder();
    const write = (name: string, age: number, text: string) => {
      const path = appendTo(join(folder, name), text);
      utimesSync(path, 1_700_000_000 - age, 1_700_000_000 - age);
      return path;
    };
    const [live, large] = [claudeSession(), claudeSession()];
    const bulk = Array.from({ length: 12 }, () => large.command("cat", { output: "word ".repeat(30_000) }));
    const paths = [
      write("oldest", 3, claudeSession().prompt("oldest")),
      write("large", 2, large.prompt("large begins") + bulk.join("") + large.prompt("large ends")),
      write("live", 1, live.prompt("live")),
    ];
    let largeSteps = 0;
    const follower = await createFollower(system.env, ownShelf(system), async (path) => {
      if (path === paths[1] && ++largeSteps === 1)
        follower.look(appendTo(paths[2]!, live.prompt("live again")));
      return true;
    });
    onTestFinished(follower.stop);
    for (const path of paths) follower.look(path);

    await eventually(async () => expect(await store.read.memory.count()).toBe(5));
    const arrived = await store.read.memory.findMany({ orderBy: { seq: "asc" } });
    const [first, one, other, ...rest] = arrived.map(({ prompt }) => prompt);
    // Those two are read side by side.
    expect([first, ...[one, other].sort(), ...rest]).toEqual([
      "live",
      "large begins",
      "live again",
      "large ends",
      "oldest",
    ]);
  });

  it("rebuilds, when it starts, what an older reader derived", async () => {
    const { system, store } = await openTestStore();
    const agent = claudeSession();
    await importLines(system, agent.prompt("The title"));
    await store.write(async (tx) => {
      await tx.archive.updateMany({ data: { readerVersion: 0 } });
      await tx.session.updateMany({ data: { title: "misread" } });
    });
    await collect(system);
    await eventually(async () => expect((await sessionRow(system, agent.sessionId)).title).toBe("The title"));
  });
});

describe("watching a folder", () => {
  it("takes an admin and the id of a folder that the server found, never a path", async () => {
    const { runtime, store, tokenFor } = await openTestStore();
    mkdirSync(join(runtime.env.HOME!, ".codex"));
    const admin = restClient(runtime, await tokenFor({ kind: "script", role: "admin" }));
    const operator = restClient(runtime, await tokenFor({ kind: "script", role: "operator" }));
    const [{ id, path }] = (await admin("GET", "/sources")).body.folders;

    expect((await operator("GET", "/sources")).status).toBe(403);
    expect((await operator("POST", "/sources", { id })).status).toBe(403);
    expect((await admin("POST", "/sources", { id: path })).status).toBe(404);
    expect((await admin("POST", "/sources", { id, path })).status).toBe(400);
    expect((await admin("POST", "/sources", { id })).body.folders).toMatchObject([{ watched: true }]);
    expect((await admin("DELETE", `/sources/${id}`)).body.folders).toMatchObject([{ watched: false }]);
    expect(await store.read.auditEntry.count({ where: { target: path } })).toBe(2);
  });

  it("watches none of the command line's folders when one is wrong", async () => {
    const { system, store } = await openTestStore();
    const folder = scratchFolder();
    await expect(watchFolders(system, [folder, join(folder, "typo")])).rejects.toThrow("does not exist");
    await expect(watchFolders(system, [appendTo(join(folder, "file"), "")])).rejects.toThrow("not a folder");
    expect(await store.read.watchedFolder.count()).toBe(0);
  });
});
