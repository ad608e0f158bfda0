import { readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { localSettingsPath } from "@/lib/client/local-settings";
import { watchFolders } from "@/lib/collector/folders";
import { importPaths } from "@/lib/collector/import";
import { runCollector } from "@/lib/collector/run";
import { examineFile } from "@/lib/health/examine-file";
import { listSeats } from "@/lib/seats/roster";
import {
  asLines,
  geminiDocument,
  geminiHeader,
  geminiMessages,
  openclawEntries,
  openclawStore,
  piEntries,
  put,
} from "../../support/other-formats";
import { allItems, eventually, importLines, sessionRow, turnsOf } from "../../support/record";
import { openTestStore, scratchFolder } from "../../support/store";

const many = (count: number) => Array.from({ length: count }, (_, n) => `prompt ${n}`);
const contentOf = (folder: string) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "base64")]);

describe("an OpenClaw store", () => {
  it("is read with all its sessions, open or closed, and no file changes", async () => {
    const { system, store } = await openTestStore();
    const path = join(scratchFolder(), "openclaw-agent.sqlite");
    const gateway = openclawStore(path);
    gateway.write(openclawEntries(many(20)));
    gateway.write(openclawEntries(["[Subagent Context] Count", ...many(30)], "child"), "o1");
    gateway.db.exec(
      "UPDATE transcript_events SET event_zstd = x'28b52ffd00' WHERE session_id = 'child' AND seq = 3",
    );

    for (const added of [
      [81, 124],
      [0, 0],
    ]) {
      const before = contentOf(dirname(path));
      expect((await importPaths(system, [dirname(path)])).imported).toMatchObject([
        { path, session: "o1", role: "main", added: added[0], stats: { humanTurns: 20 } },
        {
          path,
          session: "child",
          role: "subagent",
          added: added[1],
          stats: { humanTurns: 0 },
          problems: { torn: 1 },
        },
      ]);
      expect(await examineFile(path)).toMatchObject({
        session: { id: "o1", of: 2 },
        stats: { toolCalls: 20 },
      });
      expect(contentOf(dirname(path))).toEqual(before);
      gateway.db.close();
    }
    expect((await examineFile(path, null, "child")).stats.toolCalls).toBe(31);
    await expect(examineFile(path, null, "other")).rejects.toThrow('holds no session "other"');
    expect((await sessionRow(system, "child")).parentExternalId).toBe("o1");

    await importLines(system, asLines(openclawEntries(many(20))));
    expect(await store.read.session.count()).toBe(2);
    expect(await turnsOf(system)).toHaveLength(20);
  });

  it("is followed while its gateway writes, however large, but for sessions in an excluded folder", async () => {
    const { system, store, runtime } = await openTestStore();
    put(localSettingsPath(runtime.env), JSON.stringify({ exclude: ["/home/dev/private"] }));
    const path = join(scratchFolder(), "openclaw-agent.sqlite");
    const gateway = openclawStore(path);
    gateway.db.exec("CREATE TABLE padding AS SELECT zeroblob(17000000); PRAGMA wal_checkpoint");
    gateway.write(openclawEntries(["secret"], "o2").map((entry) => ({ ...entry, cwd: "/home/dev/private" })));
    await watchFolders(system, [dirname(path)]);
    onTestFinished((await runCollector(system)).stop);
    for (const prompts of [["one"], ["one", "two"], ["one", "rewritten", "three"]]) {
      gateway.write(openclawEntries(prompts));
      await eventually(async () =>
        expect((await turnsOf(system)).map(({ prompt }) => prompt)).toContain(prompts.at(-1)),
      );
    }
    expect(await store.read.session.count()).toBe(1);
    gateway.db.close();
    rmSync(path);
    await eventually(async () =>
      expect(await store.read.source.count({ where: { missingAt: null } })).toBe(0),
    );
  });
});

it("hangs sub-agents under their parents, by what lies beside their files", async () => {
  const { system } = await openTestStore();
  const root = scratchFolder();
  const chats = join(root, ".gemini/tmp/app/chats");
  put(join(root, ".gemini/projects.json"), JSON.stringify({ projects: { "/home/dev/shop": "app" } }));
  put(
    join(chats, "g1/g2.jsonl"),
    asLines([{ ...geminiHeader("g2"), kind: "subagent" }, ...geminiMessages(["task"])]),
  );
  put(join(chats, "session-1.jsonl"), asLines([geminiHeader(), ...geminiMessages(["one"])]));
  const sessions = join(root, ".openclaw/agents/main/sessions");
  put(
    join(sessions, "sessions.json"),
    JSON.stringify({ a: { sessionId: "o1" }, b: { sessionId: "o2", spawnedBy: "a" } }),
  );
  put(join(sessions, "o2.jsonl"), asLines(piEntries(["[Subagent Context] task"], "o2")));
  put(join(sessions, "o1.jsonl.deleted.2026-12-25T06-00-00.000Z"), asLines(piEntries(["two"], "o1")));
  put(
    join(sessions, "o1.checkpoint.0a1b2c3d-0000-4000-8000-000000000000.jsonl"),
    asLines(piEntries(["two"], "copy")),
  );
  put(join(sessions, "o1.trajectory.jsonl"), '{"traceSchema":"openclaw-trajectory"}\n');

  expect(await importPaths(system, [root])).toMatchObject({ imported: { length: 4 }, skipped: [] });
  expect(await sessionRow(system, "g2")).toMatchObject({ parentExternalId: "g1", seat: { name: "shop" } });
  expect(await sessionRow(system, "o2")).toMatchObject({ parentExternalId: "o1", harness: "openclaw" });
  const { seats } = await listSeats(system, {});
  expect(seats).toHaveLength(2);
  for (const { harness, hooks } of seats) expect(hooks.fix).toContain(`watchbill connect ${harness}`);
});

it("takes nothing twice from a long Gemini document whose old results are masked, or that becomes a log", async () => {
  const { system } = await openTestStore();
  const path = join(scratchFolder(), "chat.jsonl");
  const messages = geminiMessages(many(150));
  await importPaths(system, [put(path, geminiDocument(messages))]);
  const items = await allItems(system, "g1");
  await importPaths(system, [put(path, geminiDocument(messages, 0).replace("Output: prompt 0", "[masked]"))]);
  await importLines(system, asLines([{ ...geminiHeader(), kind: "main" }, ...messages]));
  expect(await allItems(system, "g1")).toEqual(items);
});

it("takes nothing twice from a long pi session that is migrated, or forked", async () => {
  const { system } = await openTestStore();
  const [header, ...entries] = piEntries(many(150));
  await importLines(
    system,
    asLines([{ ...header, version: undefined }, ...entries.map(({ id: _, ...entry }) => entry)]),
  );
  const { imported } = await importPaths(system, [
    put(join(scratchFolder(), "a"), asLines(piEntries(many(151)))),
  ]);
  expect(imported).toMatchObject([{ added: 4, stats: { humanTurns: 151 } }]);
  await importLines(system, asLines(piEntries(many(152), "fork")));
  expect(await turnsOf(system)).toHaveLength(152);
});
