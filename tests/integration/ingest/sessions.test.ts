import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { importPaths } from "@/lib/collector/import";
import type { Context } from "@/lib/core/context";
import { reassessSeat } from "@/lib/ingest/reassess";
import { addSeat } from "@/lib/seats/add";
import { listSeats } from "@/lib/seats/roster";
import { assessmentOf } from "@/lib/seats/seat-health";
import { runGit, scratchRepository } from "../../support/git";
import { importLines, sessionRow, ticking, turnsOf } from "../../support/record";
import { openTestStore } from "../../support/store";
import { appendTo, claudeSession, codexSession } from "../../support/transcripts";

const healthOf = async (ctx: Context, id: string) => assessmentOf(await sessionRow(ctx, id))!;

describe("seats and projects", () => {
  it("makes a seat for each harness and checkout, and one project for a repository's worktrees", async () => {
    const { system, store } = await openTestStore();
    const root = scratchRepository();
    const worktree = join(root, "..", "2");
    runGit(root, "worktree", "add", worktree);
    const cwds = [root, join(root, "src"), worktree];
    for (const agent of [...cwds.map((cwd) => claudeSession({ cwd })), codexSession({ cwd: root })]) {
      await importLines(system, agent.start(), agent.prompt("Hello"));
    }

    const seats = await store.read.seat.findMany({ orderBy: { name: "asc" }, include: { sessions: true } });
    expect(seats.map(({ name, dir, sessions }) => [name, dir, sessions.length])).toEqual([
      ["widgets", root, 2],
      ["widgets-2", worktree, 1],
      ["widgets-codex", root, 1],
    ]);
    expect(await store.read.project.findMany()).toMatchObject([{ repo: "acme/widgets" }]);
  });

  it("gives a checkout's sessions to the seat that was added for it, in that seat's repository", async () => {
    const { system } = await openTestStore();
    const dir = scratchRepository("https://github.com/me/fork.git");
    await addSeat(system, { name: "ada", harness: "claude-code", dir, repo: "acme/widgets" });
    const agent = claudeSession({ cwd: dir, branch: "issue-42" });
    await importLines(system, agent.prompt("Hello"));

    const expected = { seat: { name: "ada" }, laneRepo: "acme/widgets", laneNumber: 42 };
    expect(await sessionRow(system, agent.sessionId)).toMatchObject(expected);
  });

  it("seats sub-agents and summarisers with their parent, even when they are read first", async () => {
    const { system, store } = await openTestStore();
    const now = ticking();
    const parent = claudeSession({ now });
    const main = parent.prompt("Delegate");
    for (const agentId of ["a1", "acompact-1"]) {
      const child = claudeSession({ now, sessionId: parent.sessionId, agentId, cwd: "/tmp/elsewhere" });
      await importLines(system, child.prompt("Task"), child.reply("Done", 190_000));
    }
    await importLines(system, main);

    const { id } = await sessionRow(system, parent.sessionId);
    expect(await store.read.seat.findMany()).toMatchObject([{ name: "project", latestSessionId: id }]);
    expect((await turnsOf(system)).map(({ prompt }) => prompt)).toEqual(["Delegate"]);
  });

  it.each(["acompact-1", "a1"])(
    "puts no seat on the roster for %s, whose parent never appears",
    async (agentId) => {
      const { system } = await openTestStore();
      const summariser = claudeSession({ agentId });
      await importLines(system, summariser.prompt("Summarise"), summariser.reply("A summary", 190_000));
      expect((await listSeats(system, {})).seats).toEqual([]);

      await importLines(system, claudeSession().prompt("Work in the same folder"));
      expect((await listSeats(system, {})).seats).toMatchObject([{ name: "project" }]);
    },
  );

  it("dates no record in the future, and takes the most recently active session as the latest", async () => {
    const { system } = await openTestStore();
    const [ahead, old] = [
      claudeSession({ now: ticking("2031-01-01") }),
      claudeSession({ now: ticking("2020-01-01") }),
    ];
    for (const agent of [ahead, old]) await importLines(system, agent.prompt("Hello"));

    const session = await sessionRow(system, ahead.sessionId);
    expect(session).toMatchObject({ lastActivityAt: system.now(), seat: { latestSessionId: session.id } });
  });
});

describe("a growing session", () => {
  it("keeps its open turn as one memory, through a compaction, and says what it is doing", async () => {
    const { system } = await openTestStore();
    const agent = claudeSession({ now: ticking() });
    const path = await importLines(system, agent.prompt("Fix acme/widgets#12"), agent.edit("/src/a.ts"));
    const grow = async (lines: string) => {
      await importPaths(system, [appendTo(path, lines)]);
      return sessionRow(system, agent.sessionId);
    };
    const open = { open: true, files: ["/src/a.ts"], tools: ["Edit"], refs: ["acme/widgets#12"] };
    expect(await turnsOf(system)).toMatchObject([open]);

    expect(await grow(agent.toolCall("q", "AskUserQuestion", {}, 90_000))).toMatchObject({
      activity: "waiting",
    });
    expect(await grow(agent.toolResult("q", "Yes") + agent.compaction(90_000))).toMatchObject({
      activity: "working",
    });
    expect(await grow(agent.reply("Fixed.", 8000))).toMatchObject({
      activity: "idle",
      sparkline: [20_000, 90_000, null, 8000],
    });
    expect(await turnsOf(system)).toMatchObject([{ open: false, response: "Fixed.", toolCalls: 2 }]);
  });

  it("takes its limit from the seat's automatic compactions on the same model, whenever those are read", async () => {
    const { system } = await openTestStore();
    const live = claudeSession({ now: ticking() });
    await importLines(system, live.prompt("Hello"), live.reply("Hi", 100_000));
    const compacted = (tokens: number, trigger: "auto" | "manual", model?: string) => {
      const old = claudeSession({ now: ticking("2026-12-01"), model });
      return importLines(
        system,
        old.prompt("Hello"),
        old.reply("Hi", tokens),
        old.compaction(tokens, trigger),
      );
    };
    await compacted(50_000, "manual");
    await compacted(60_000, "auto", "claude-haiku-4-5");
    expect((await healthOf(system, live.sessionId)).context.limitSource).toBe("default");

    await compacted(105_000, "auto");
    const context = { limit: 105_000, limitSource: "observed" };
    expect(await healthOf(system, live.sessionId)).toMatchObject({ level: "orange", context });
  });

  it("saves one checkpoint on turning red, and none for a session that is over", async () => {
    const { system, store } = await openTestStore();
    const redden = async (from: string) => {
      const agent = claudeSession({ now: ticking(from) });
      const fail = () => agent.command("npm test", { failed: true, tokens: 160_000 });
      const path = await importLines(system, agent.prompt("Fix it"), fail(), fail(), fail());
      await importPaths(system, [appendTo(path, fail())]);
      expect((await healthOf(system, agent.sessionId)).level).toBe("red");
      return agent.sessionId;
    };
    await redden("2026-11-01");
    const sessionId = await redden("2026-12-25T05:00:00Z");
    expect(await store.read.checkpoint.findMany()).toMatchObject([{ origin: "record", sessionId }]);
  });

  it("is assessed again when its seat's settings change", async () => {
    const { system, store } = await openTestStore();
    const agent = claudeSession({ now: ticking() });
    await importLines(system, agent.prompt("Hello"), agent.reply("Hi", 95_000));
    await store.write((tx) => tx.seat.updateMany({ data: { limitOverride: 100_000 } }));
    await reassessSeat(system, null);

    expect(await healthOf(system, agent.sessionId)).toMatchObject({ level: "orange", recoveryArmed: false });
  });
});
