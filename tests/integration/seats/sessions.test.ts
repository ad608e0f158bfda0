import { expect, test } from "vitest";
import { openWatchedTeam } from "../../support/watched-team";

const ids = (list: { sessions: { externalId: string }[] }) =>
  list.sessions.map(({ externalId }) => externalId);

test("paging neither skips nor repeats sessions that were last active at the same moment", async () => {
  const { session, admin } = await openWatchedTeam();
  const sessions = [1, 2, 3, 4, 5].map(() => session("grid"));
  for (const each of sessions) await each.turn("Work", "Done.", 20_000);
  const seen: string[] = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = (await admin("GET", `/sessions?limit=2${cursor && `&cursor=${cursor}`}`)).body;
    seen.push(...ids(page));
    cursor = page.nextCursor;
  }
  expect(seen.toSorted()).toEqual(sessions.map(({ sessionId }) => sessionId).toSorted());
});

test("a sub-agent is listed by itself only until its parent is archived", async () => {
  const { session, admin } = await openWatchedTeam();
  const parent = session("grid");
  await session("grid", { sessionId: parent.sessionId, agentId: "a1" }).turn("Look around", "Seen.", 9000);
  expect((await admin("GET", "/sessions")).body.sessions).toMatchObject([{ role: "subagent" }]);
  await parent.turn("Work", "Done.", 20_000);
  expect(ids((await admin("GET", "/sessions")).body)).toEqual([parent.sessionId]);
  const { id, subagents } = (await admin("GET", `/sessions/${parent.sessionId}`)).body;
  expect((await admin("GET", `/sessions/${subagents[0].id}`)).body.parentId).toBe(id);
});

test("the history marks each compaction with its own trigger", async () => {
  const { session, admin } = await openWatchedTeam();
  const grid = session("grid");
  await grid.write(
    grid.prompt("Work"),
    grid.reply("a", 160_000),
    grid.compaction(160_000),
    grid.reply("b", 30_000),
    grid.compaction(30_000, "manual"),
  );
  expect((await admin("GET", `/sessions/${grid.sessionId}/health`)).body.history).toMatchObject([
    { tokens: 160_000, compaction: null },
    { tokens: null, compaction: "auto" },
    { tokens: 30_000, compaction: null },
    { tokens: null, compaction: "manual" },
  ]);
});

test("evidence names files from the checkout's root", async () => {
  const { session, admin } = await openWatchedTeam();
  const grid = session("grid");
  await grid.write(
    grid.prompt("Work"),
    grid.edit(`${grid.cwd}/src/a.ts`),
    grid.compaction(160_000),
    grid.reply("On.", 30_000),
  );
  const { staleFiles } = (await admin("GET", `/sessions/${grid.sessionId}/health`)).body.assessment
    .indicators;
  expect(staleFiles.evidence).toEqual([expect.stringMatching(/^src\/a\.ts /)]);
});

test("a viewer and another seat get levels and counts, and no word of the transcript", async () => {
  const { session, admin, restAs, seat } = await openWatchedTeam();
  const grid = session("grid");
  await grid.turn("Mend the shard", "The shard is mended.", 20_000);
  await grid.fail();
  await session("other").turn("Work", "Done.", 20_000);
  const { recoveryId } = (await admin("POST", "/seats/grid/actions", { kind: "recover" })).body;
  const paths = [
    "/seats",
    "/seats/grid",
    "/seats/grid/actions",
    "/sessions",
    `/sessions/${grid.sessionId}`,
    `/sessions/${grid.sessionId}/health`,
    `/recoveries/${recoveryId}`,
  ];
  const everything = async (rest: typeof admin) =>
    JSON.stringify(await Promise.all(paths.map((path) => rest("GET", path))));

  expect(await everything(admin)).toContain("the shard is red");
  for (const rest of [await restAs("viewer"), (await seat("other")).rest]) {
    const seen = await everything(rest);
    expect(seen).toContain('"level":"yellow"');
    expect(seen).not.toMatch(/shard|npm test/);
    for (const text of ["checkpoints", "checkpoint-draft"])
      expect((await rest("GET", `/seats/grid/${text}`)).status).toBe(403);
  }
});
