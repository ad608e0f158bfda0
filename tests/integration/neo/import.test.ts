import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { watchFolders } from "@/lib/collector/folders";
import { importPaths } from "@/lib/collector/import";
import { runCollector } from "@/lib/collector/run";
import { indexQueued } from "@/lib/search/index/queue";
import { addSeat } from "@/lib/seats/add";
import { HANDOVER, openTeam, SECRET } from "../../support/mcp-team";
import { dayAt, edge, identity, memoryRow, message, summaryRow, writeBackup } from "../../support/neo";
import { asLines, put } from "../../support/other-formats";
import { eventually } from "../../support/record";
import { openTestStore, scratchFolder } from "../../support/store";

const TEAM = [identity("opus"), identity("gem"), identity("gpt"), identity("tobi", "human")];
const ids = (...names: string[]) => names.map((name) => `MESSAGE:${name}`);

function fullBackup() {
  const folder = writeBackup(scratchFolder(), 9, {
    memory: [
      memoryRow("m1", "opus", `Chose virtual scrolling, with ${SECRET}.`),
      memoryRow("m2", "gem", "Kept the quokka cache.", {
        prompt: undefined,
        thought: undefined,
        response: undefined,
      }),
    ],
    summaries: [summaryRow("opus", `Rewrote the wombat renderer. ${SECRET}`)],
    graph: [
      ...TEAM,
      message("reply", "@opus", "@gem", dayAt(3), {
        inReplyTo: "MESSAGE:ask",
        bodyText: "I will merge #12 today.",
      }),
      message("ask", "@gem", "AGENT:opus", dayAt(2), {
        ...{ readAt: dayAt(2, 30), taggedConcepts: ["review"], bodyText: `Review the pangolin. ${SECRET}` },
        task: { state: "Working", assignee: "@opus" },
      }),
      message("all", "@tobi", "AGENT:*", dayAt(4), { priority: "high" }),
      message("oops", "@gem", "@opus", dayAt(5), { retracted: true }),
      message("filed", "@gem", "@opus", dayAt(5), { archivedAt: dayAt(6) }),
      message("bye", "@opus", "@opus", dayAt(7), { ...HANDOVER, bodyText: "Next: finish the header drag." }),
      message("legacy", "@gpt", "AGENT:*", dayAt(1), { readAt: dayAt(1, 5) }),
      edge("all", "DELIVERED_TO", "@opus", { readAt: null }),
      edge("all", "DELIVERED_TO", "@gem", { readAt: dayAt(4, 10) }),
    ],
  });
  put(
    join(folder, "kb", "knowledge-base-backup.jsonl"),
    asLines([{ id: "k", embedding: [1], metadata: { type: "class" }, document: "A class" }]),
  );
  return folder;
}

test("a backup becomes the memories, summaries and mail of seats that can then be given tokens", async () => {
  const { system, store, connect, restAs } = await openTeam();
  const folder = fullBackup();
  const { skipped, backups } = await importPaths(system, [folder]);
  expect(skipped).toMatchObject([{ reason: expect.stringContaining("part of a Neo backup") }]);
  expect(backups.map(({ kind }) => kind).sort()).toEqual(["graph", "memories", "summaries"]);
  const seats = await store.read.seat.findMany({ orderBy: { name: "asc" } });
  expect(seats.map(({ name }) => name)).toEqual(["gem", "gpt", "opus"]);

  const added = await addSeat(system, { name: "opus", harness: "claude-code", repo: "acme/grid" });
  expect(added.id).toBe(seats[2]!.id);
  await expect(addSeat(system, { name: "opus", harness: "codex" })).rejects.toThrow("already a seat");
  const opus = await connect(added.token);

  const recall = async (query: string) => (await opus.call("query_raw_memories", { query })).results;
  expect(await recall("scrolling")).toMatchObject([
    { id: "m1", timestamp: dayAt(1), thought: "Private musings." },
  ]);
  const [theirs] = await recall("quokka");
  expect(theirs).toMatchObject({
    agentIdentity: "@gem",
    prompt: "What next?",
    response: "Kept the quokka cache.",
  });
  expect(JSON.stringify(theirs)).not.toContain("musings");
  expect((await opus.call("query_summaries", { query: "wombat" })).results).toMatchObject([
    { title: "Grid work", source: "neo" },
  ]);

  expect((await opus.call("list_messages", { includeArchived: true })).messages).toMatchObject([
    { messageId: "MESSAGE:bye", handover: true },
    { messageId: "MESSAGE:filed", archivedAt: dayAt(6) },
    { messageId: "MESSAGE:oops", retracted: true },
    { from: "@tobi", fromKind: "person", to: "AGENT:*", priority: "high", readAt: null },
    {
      from: "@gem",
      sentAt: dayAt(2),
      readAt: dayAt(2, 30),
      taggedConcepts: ["review"],
      task: { state: "Working" },
    },
    { messageId: "MESSAGE:legacy", readAt: dayAt(1, 5) },
  ]);
  expect(
    await store.read.delivery.count({ where: { message: { id: "MESSAGE:all" }, readAt: dayAt(4, 10) } }),
  ).toBe(1);
  expect(await store.read.message.count({ where: { threadId: "MESSAGE:ask" } })).toBe(2);
  expect((await opus.call("recover_context", {})).brief).toContain("finish the header drag");

  const reader = await restAs("reader");
  await indexQueued(system);
  expect((await reader("GET", "/search?q=pangolin")).body.results).toHaveLength(1);
  expect((await reader("GET", "/threads")).body.threads).toHaveLength(6);
  const { memory, summary, message: mail, commitment, workFile, delivery } = store.read;
  expect(
    JSON.stringify([await memory.findMany(), await summary.findMany(), await mail.findMany()]),
  ).not.toContain(SECRET);
  const stirred = [
    commitment.count(),
    workFile.count(),
    delivery.count({ where: { wakeAt: { not: null } } }),
  ];
  expect(await Promise.all(stirred)).toEqual([0, 0, 0]);
});

test("overlapping backups add nothing twice and take nothing back, in either order", async () => {
  const { system, store } = await openTestStore();
  const root = scratchFolder();
  const backupOf = (day: number, more: object, ...others: object[]) =>
    writeBackup(root, day, {
      memory: [
        memoryRow("m1", "opus", "One."),
        memoryRow("m1", "opus", "One."),
        memoryRow(`d${day}`, "opus", "Two."),
      ],
      summaries: [summaryRow("opus", `As of day ${day}.`, day)],
      graph: [message("a", "@gem", "@opus", dayAt(2), { task: { state: "Submitted" }, ...more }), ...others],
    });
  await importPaths(system, [backupOf(4, {})]);
  await importPaths(system, [backupOf(5, { readAt: dayAt(5), task: { state: "Completed" } })]);
  await importPaths(system, [backupOf(3, {}, message("earlier", "@gem", "@opus", dayAt(1)))]);
  const { backups } = await importPaths(system, [root]);

  expect(backups.flatMap(({ added }) => Object.values(added))).toEqual(Array(45).fill(0));
  expect(await store.read.memory.count()).toBe(4);
  expect(await store.read.summary.findMany()).toMatchObject([{ outcome: "As of day 5." }]);
  expect(
    await store.read.message.findMany({ include: { deliveries: true }, orderBy: { seq: "asc" } }),
  ).toMatchObject([
    { id: "MESSAGE:earlier" },
    { taskState: "Completed", deliveries: [{ readAt: new Date(dayAt(5)) }] },
  ]);
});

test("old mail goes before what a seat already has, and only later mail after it", async () => {
  const { system, store, agent, clock } = await openTeam();
  const opus = await agent("opus");
  const own = await opus.send("@me", "The present plan.", HANDOVER);
  clock.advance(60_000);
  const graph = [
    message("new", "@gem", "@opus", system.now().toISOString()),
    message("old", "@opus", "@opus", dayAt(1), { ...HANDOVER, bodyText: "The stale plan." }),
    message("older", "@gem", "@opus", "2019-01-01T00:00:00Z", { readAt: dayAt(1) }),
  ];
  await importPaths(system, [writeBackup(scratchFolder(), 9, { graph })]);

  expect(await opus.listed()).toEqual([...ids("new"), own, ...ids("old", "older")]);
  const { brief } = await opus.call("recover_context", {});
  expect(brief).toContain("The present plan.");
  expect(brief).not.toContain("stale plan");
  expect(await store.read.seat.count({ where: { projectId: opus.seat.projectId } })).toBe(2);
});

test("mail that is sent after an import is numbered from one, so sessions are told of it", async () => {
  const { system, store, agent } = await openTeam();
  await importPaths(system, [
    writeBackup(scratchFolder(), 9, { graph: [message("a", "@gem", "@gpt", dayAt(1))] }),
  ]);
  const id = await (await agent("opus")).send("@gem");
  expect(await store.read.message.findUnique({ where: { id } })).toMatchObject({ seq: 1 });
});

test("a file is known by its content in any encoding, and bad lines cost no others", async () => {
  const { system, store } = await openTestStore();
  const text = (id: string) =>
    `{"id": "torn\n\n${asLines([memoryRow(`${id}1`, "opus", "Grüße"), { id: "x" }, memoryRow(`${id}2`, "me", "Grüße")])}{"id":`;
  const folder = scratchFolder();
  put(join(folder, "a.txt"), `\uFEFF${text("a").replaceAll("\n", "\r\n")}`);
  put(join(folder, "b"), Buffer.from(`\uFEFF${text("b")}`, "utf16le"));
  put(join(folder, "c.gz"), gzipSync(text("c")));
  const { backups } = await importPaths(system, [folder]);

  expect(backups).toMatchObject(Array(3).fill({ added: { memories: 2 }, problems: { torn: 2, unknown: 1 } }));
  expect(await store.read.memory.count({ where: { response: "Grüße" } })).toBe(6);
  expect(await store.read.seat.findMany({ orderBy: { name: "asc" } })).toMatchObject([
    { name: "neo-me" },
    { name: "opus" },
  ]);
});

test("a watched folder is kept in step with a backup that is still being written", async () => {
  const { system, store } = await openTestStore();
  const root = scratchFolder();
  await watchFolders(system, [root]);
  onTestFinished((await runCollector(system)).stop);
  const folder = join(root, "backup-1");
  mkdirSync(folder);
  const memories = asLines([memoryRow("m1", "opus", "One."), memoryRow("m2", "opus", "Two.")]);
  const mc = put(join(folder, "mc", "memory-backup-1.jsonl"), memories.slice(0, -40));
  const graph = put(
    join(folder, "graph", "graph-backup-1.jsonl"),
    asLines([...TEAM, message("all", "@gem", "AGENT:*", dayAt(1))]),
  );
  const counts = () =>
    Promise.all([store.read.memory.count(), store.read.message.count(), store.read.delivery.count()]);
  await eventually(async () => expect(await counts()).toEqual([1, 1, 0]));

  appendFileSync(mc, memories.slice(-40));
  appendFileSync(graph, asLines([edge("all", "DELIVERED_TO", "@opus", { readAt: dayAt(2) })]));
  await eventually(async () => expect(await counts()).toEqual([2, 1, 1]));
  expect(await store.read.skippedFile.count()).toBe(0);
});
