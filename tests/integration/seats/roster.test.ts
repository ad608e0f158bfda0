import { expect, test } from "vitest";

import { seatListSchema } from "@/lib/seats/views";
import { codexSession } from "../../support/transcripts";
import { openWatchedTeam } from "../../support/watched-team";

const HOUR = 3_600_000;
const names = (list: { seats: { name: string }[] }) => list.seats.map(({ name }) => name);

test("the roster puts those who need attention first, in one order across its pages", async () => {
  const { session, admin, clock } = await openWatchedTeam();
  await session("gone").turn("Old work", "Done.", 160_000);
  clock.advance(5 * HOUR);
  await session("calm").turn("Small work", "Done.", 20_000);
  await session("filling").turn("Long work", "Done.", 140_000);
  const failing = session("failing");
  await failing.turn("Hard work", "Done.", 160_000);
  await failing.fail();
  await admin("POST", "/seats", { name: "absent", harness: "codex" });

  const whole = seatListSchema.parse((await admin("GET", "/seats")).body);
  expect(
    whole.seats.map(({ name, presence, health }) => [name, presence, health.level, health.past]),
  ).toEqual([
    ["failing", "working", "red", false],
    ["filling", "idle", "yellow", false],
    ["calm", "idle", "green", false],
    ["gone", "offline", "orange", true],
    ["absent", "never-connected", "unknown", false],
  ]);
  const first = (await admin("GET", "/seats?limit=2")).body;
  const rest = (await admin("GET", `/seats?cursor=${first.nextCursor}`)).body;
  expect([...names(first), ...names(rest)]).toEqual(names(whole));
  expect(rest.nextCursor).toBeNull();

  const ids = whole.seats.map(({ id }) => id);
  const among = async (some: unknown[]) => (await admin("GET", `/seats?ids=${some.join(",")}`)).body;
  expect((await among([ids[2], "no-such-id", ids[0]])).seats).toEqual([whole.seats[0], whole.seats[2]]);
  expect(names(await among([...ids.slice(1), "no-such-id"]))).toEqual(names(whole).slice(1));
  expect((await among(Array(101).fill("a"))).error.message).toContain("1 to 100 seat ids");
});

test("a seat's level is its worst live session's, and its latest's once that has gone quiet", async () => {
  const { session, admin, clock } = await openWatchedTeam();
  await session("grid").turn("Long work", "Done.", 160_000);
  clock.advance(3 * HOUR);
  await session("grid").turn("Small work", "Done.", 20_000);
  expect((await admin("GET", "/seats/grid")).body).toMatchObject({
    liveSessions: 2,
    health: { level: "orange" },
  });
  clock.advance(2 * HOUR);
  expect((await admin("GET", "/seats/grid")).body).toMatchObject({
    liveSessions: 1,
    health: { level: "green" },
  });
});

test("a parent is not stuck while its sub-agent works", async () => {
  const { session, admin, clock } = await openWatchedTeam();
  const parent = session("grid");
  await parent.write(parent.prompt("Explore"), parent.toolCall("t1", "Task", {}));
  clock.advance(20 * 60_000);
  expect((await admin("GET", "/seats/grid")).body.presence).toBe("stuck");
  await session("grid", { sessionId: parent.sessionId, agentId: "a1" }).turn("Look around", "Seen.", 9000);
  expect((await admin("GET", "/seats/grid")).body).toMatchObject({ presence: "working", liveSessions: 1 });
});

test("the team's thresholds, a seat's own and its limit each take effect at once", async () => {
  const { session, admin } = await openWatchedTeam();
  await session("one").turn("Work", "Done.", 100_000);
  await session("two").turn("Work", "Done.", 100_000);
  const levels = async () =>
    Promise.all(["one", "two"].map(async (name) => (await admin("GET", `/seats/${name}`)).body.health.level));
  expect(await levels()).toEqual(["green", "green"]);
  expect((await admin("PUT", "/thresholds", { tokenShare: 0.95 })).status).toBe(400);
  expect((await admin("PATCH", "/seats/one", { thresholds: { criticalTokenShare: 0.5 } })).status).toBe(400);
  await admin("PUT", "/thresholds", { tokenShare: 0.5 });
  expect(await levels()).toEqual(["yellow", "yellow"]);
  await admin("PATCH", "/seats/one", { thresholds: { tokenShare: 0.7 } });
  await admin("PATCH", "/seats/two", { limitOverride: 105_000 });
  expect(await levels()).toEqual(["green", "orange"]);
});

test("a renamed seat answers to its id and its former name, which nobody else may take", async () => {
  const { session, admin } = await openWatchedTeam();
  const grid = session("grid");
  await grid.turn("Work", "Done.", 20_000);
  const added = (
    await admin("POST", "/seats", {
      name: "Ada",
      harness: "claude-code",
      dir: grid.cwd,
      repo: "https://github.com/Acme/grid.git",
    })
  ).body;
  expect(added).toMatchObject({ name: "ada", renamedFrom: "grid" });
  for (const key of ["ada", "grid", "@ADA", added.id]) {
    expect((await admin("GET", `/seats/${key}`)).body).toMatchObject({
      name: "ada",
      project: { repo: "acme/grid" },
      health: { level: "green" },
    });
  }
  for (const name of ["ada", "grid", "me"]) {
    expect((await admin("POST", "/seats", { name, harness: "codex" })).status).toBe(409);
  }
});

test("a reply that records no stop reason, as older versions write it, ends in idle and not in stuck", async () => {
  const { session, admin, clock } = await openWatchedTeam();
  const old = session("grid");
  await old.write(old.prompt("Work"), old.reply("Done.", 20_000).replace('"end_turn"', "null"));
  clock.advance(20 * 60_000);
  expect((await admin("GET", "/seats/grid")).body.presence).toBe("idle");
  expect((await admin("GET", "/seats/grid/memories")).body.memories).toMatchObject([{ open: false }]);
});

test("a Codex turn without a recorded end goes idle too, and a notification is remembered by what it says", async () => {
  const { session, admin, clock, runtime } = await openWatchedTeam();
  const old = session("old");
  const codex = codexSession({ cwd: old.cwd, now: runtime.now });
  await old.write(
    codex.start(),
    codex.prompt("Work"),
    codex.reply("Done.", 20_000).replace(/.*task_complete.*\n/, ""),
  );
  const woken = session("woken");
  await woken.write(
    woken.prompt(
      "<task-notification>\n<task-id>a1</task-id>\n<summary>Agent finished</summary>\n<result>Two leaks.</result>\n</task-notification>",
    ),
  );
  clock.advance(20 * 60_000);
  expect((await admin("GET", "/seats/old")).body.presence).toBe("idle");
  expect((await admin("GET", "/seats/woken/memories")).body.memories).toMatchObject([
    { prompt: "Agent finished\n\nTwo leaks." },
  ]);
});
