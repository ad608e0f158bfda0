import { join } from "node:path";
import { expect, test } from "vitest";
import { importPaths } from "@/lib/collector/import";
import { rebuildSession } from "@/lib/ingest/rebuild";
import { purge } from "@/lib/privacy/purge/operations";
import { getTrends } from "@/lib/trends/get";
import { importLines, sessionRow, ticking } from "../../support/record";
import { openTestStore, scratchFolder } from "../../support/store";
import { appendTo, claudeSession, codexSession } from "../../support/transcripts";

/** Another line of the same response, with its own id and later counts. */
function continued(line: string, usage: object) {
  const record = JSON.parse(line);
  return `${JSON.stringify({ ...record, uuid: crypto.randomUUID(), message: { ...record.message, usage } })}\n`;
}

test("each response counts once, through split lines, forks, sub-agents, a second import, a rebuild and a purge", async () => {
  const { system, store } = await openTestStore();
  const now = ticking();
  const parent = claudeSession({ now, cwd: "/parent" });
  const reply = parent.reply("One.", 1000);
  const opening = [parent.prompt("Start"), reply];
  const rest = [
    continued(reply, {
      input_tokens: 100,
      cache_read_input_tokens: 600,
      cache_creation_input_tokens: 300,
      output_tokens: 70,
    }),
    parent.compaction(1000),
    parent.reply("Two.", 2000),
  ];
  const fork = claudeSession({ now, cwd: "/fork", sessionId: "z-fork" });
  const copied = [...opening, ...rest]
    .join("")
    .replaceAll(parent.sessionId, fork.sessionId)
    .replaceAll("/parent", "/fork");
  const helper = claudeSession({
    now,
    cwd: "/parent",
    sessionId: parent.sessionId,
    agentId: "a1",
    model: "claude-haiku-4-5",
  });

  // The fork comes first, and the parent's response is cut between two batches.
  await importLines(system, copied, fork.reply("Three.", 4000));
  const path = join(scratchFolder(), "parent.jsonl");
  for (const lines of [opening, rest]) await importPaths(system, [appendTo(path, ...lines)]);
  await importLines(
    system,
    helper.prompt("Look"),
    helper.reply("Found.", 8000),
    helper.reply("More.", 16_000),
  );

  const trends = await getTrends(system, {});
  expect(trends.total).toEqual({
    tokens: { input: 30_100, cacheRead: 600, cacheWrite: 300, output: 270 },
    compactions: { recovered: 0, degraded: 0, unbriefed: 1 },
    levelMs: { green: 5000, yellow: 0, orange: 0, red: 0 },
  });
  expect(trends.seats.map(({ name, tokens }) => [name, tokens?.input])).toEqual([
    ["parent", 26_100],
    ["fork", 4000],
  ]);
  expect(trends.models.map(({ model, tokens }) => [model, tokens.input])).toEqual([
    ["claude-haiku-4-5", 24_000],
    ["claude-sonnet-4-5-20250929", 6100],
  ]);

  await importLines(system, ...opening, ...rest);
  for (const { id } of await store.read.session.findMany()) await rebuildSession(system, id);
  expect(await getTrends(system, {})).toEqual(trends);

  await purge(system, { session: parent.sessionId, confirm: true });
  const left = await getTrends(system, {});
  expect(left.seats).toMatchObject([
    { name: "fork", tokens: { input: 6100, output: 170 }, compactions: { unbriefed: 1 } },
  ]);
  await purge(system, { session: (await sessionRow(system, fork.sessionId)).id, confirm: true });
  expect([await store.read.modelCall.count(), await store.read.usageSlot.count()]).toEqual([0, 0]);
});

test("a Codex fork's copies bear new times and count once, while a stranger's equal counts are its own", async () => {
  const { system } = await openTestStore();
  const now = ticking("2026-12-24T22:00:00Z");
  const work = (session: ReturnType<typeof codexSession>) =>
    [session.start(), session.prompt("Start"), session.reply("One.", 1000), session.compaction(1000)].join(
      "",
    );
  const history = work(codexSession({ now, cwd: "/parent" }));
  const later = ticking();
  const fork = codexSession({ now: later, cwd: "/fork" });
  await importLines(
    system,
    fork.start(),
    history.replace(/"timestamp":"[^"]+"/g, `"timestamp":"${later().toISOString()}"`),
    fork.reply("Two.", 4000),
  );
  await importLines(system, history);
  await importLines(
    system,
    work(codexSession({ now, cwd: "/stranger", remoteUrl: "https://github.com/acme/other.git" })),
  );

  const byDay = async (input: object) =>
    (await getTrends(system, { from: "2026-12-24", ...input })).days.map(({ tokens, compactions }) => [
      tokens.input,
      compactions.unbriefed,
    ]);
  expect(await byDay({})).toEqual([
    [2000, 2],
    [4000, 0],
  ]);
  expect(await byDay({ timeZone: "Asia/Kathmandu" })).toEqual([
    [0, 0],
    [6000, 2],
  ]);
  expect(await byDay({ timeZone: "America/Los_Angeles" })).toEqual([[6000, 2]]);
  expect(await byDay({ seat: "fork" })).toEqual([
    [0, 0],
    [4000, 0],
  ]);
  expect(await byDay({ project: "Acme/Other" })).toEqual([
    [1000, 1],
    [0, 0],
  ]);

  for (const [input, message] of [
    [{ timeZone: "Mars/Olympus" }, /timeZone/],
    [{ from: "2026-12-26" }, /after the last day/],
    [{ from: "2020-01-01" }, /at most 366 days/],
    [{ to: "2026-02-30" }, /to/],
    [{ project: "nothing" }, /no project/],
  ] as const) {
    await expect(getTrends(system, input)).rejects.toThrow(message);
  }
});
