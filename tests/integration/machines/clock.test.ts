import { expect, test } from "vitest";
import { rebuildSession } from "@/lib/ingest/rebuild";
import { listSeats } from "@/lib/seats/roster";
import { allItems, archivedText, derivedFrom, sessionRow, turnsOf } from "../../support/record";
import { openTestStore, type TestStore } from "../../support/store";
import { machineOf } from "./machine";

const [MINUTE, HOUR] = [60_000, 3_600_000];
const YEAR = 365 * 24 * HOUR;
const OFFSETS = [5 * HOUR, -3 * YEAR, ...(process.env.WATCHBILL_TEST_QUICK ? [] : [-5 * HOUR, 3 * YEAR])];
const START = Date.parse("2026-12-25T06:00:00Z");

/** Since the test began. Measuring takes a moment, which rounding leaves out. */
const minutes = (at: Date | string | null) => Math.round((new Date(at!).getTime() - START) / MINUTE) + 0;

async function timesOf(t: TestStore, sessionId: string) {
  const before = await derivedFrom(t.system, sessionId);
  await rebuildSession(t.runtime, (await sessionRow(t.system, sessionId)).id);
  expect(await derivedFrom(t.system, sessionId)).toEqual(before);
  return (await allItems(t.system, sessionId)).map(({ at }) => minutes(at));
}

test.for(OFFSETS)(
  "a clock that is out by %d ms moves nothing, and the archive keeps what it said",
  async (offset) => {
    const t = await openTestStore();
    const session = (await machineOf(t, "box", offset)).session();
    const lines = [session.prompt("One")];
    for (const write of [
      () => session.reply("Done", 150_000),
      () => session.compaction(150_000),
      () => session.prompt("Two"),
    ]) {
      t.clock.advance(10 * MINUTE);
      lines.push(write());
    }
    t.clock.advance(5 * MINUTE);
    await session.send(...lines);

    const [seat] = (await listSeats(t.system, {})).seats;
    expect([seat!.presence, minutes(seat!.lastActivityAt)]).toEqual(["working", 30]);
    expect((await turnsOf(t.system)).map(({ at }) => minutes(at))).toEqual([0, 30]);
    expect((await t.store.read.compaction.findMany()).map(({ at }) => minutes(at))).toEqual([20]);
    expect([...new Set(await timesOf(t, session.sessionId))]).toEqual([0, 10, 20, 30]);
    expect(await archivedText(t.system, session.sessionId)).toBe(lines.join(""));

    // A hook that could not reach the server sends its report later.
    const spooledAt = new Date(START + 34 * MINUTE + offset).toISOString();
    t.clock.advance(20 * MINUTE);
    await session.hook({ moment: "stop", spooledAt });
    const row = await sessionRow(t.system, session.sessionId);
    expect([row.activity, minutes(row.lastActivityAt)]).toEqual(["idle", 34]);
  },
);

test.for(
  OFFSETS.flatMap(
    (offset) =>
      [
        [offset, 0],
        [0, offset],
      ] as const,
  ),
)(
  "a clock that goes from %d to %d while the server is away keeps the session in order",
  async ([from, to]) => {
    const t = await openTestStore();
    const box = await machineOf(t, "box", from);
    const session = box.session();
    await session.send(session.prompt("Sent at once"));
    await box.beat();

    t.clock.advance(30 * MINUTE);
    const spooled = [session.reply("Spooled", 1000)];
    box.clock.offset = to;
    t.clock.advance(30 * MINUTE);
    spooled.push(session.prompt("Spooled by the other clock"));
    t.clock.advance(60 * MINUTE);
    await box.beat({ spooled: { batches: 1, bytes: 1000 } });
    await session.send(...spooled);
    await box.beat();

    t.clock.advance(MINUTE);
    await session.send(session.reply("Live again", 2000));
    expect(await timesOf(t, session.sessionId)).toEqual([0, 30, 60, 121]);
  },
);

test("a checkout's times are corrected, since a recovery compares them with the session's", async () => {
  const t = await openTestStore();
  const box = await machineOf(t, "box", -5 * HOUR);
  const session = box.session();
  await session.send(session.prompt("Go"));
  const at = box.now().toISOString();
  const git = {
    remoteUrl: null,
    branch: "main",
    defaultBranch: null,
    uncommitted: [],
    recentCommits: [{ sha: "a", subject: "s", at }],
  };
  const state = {
    exists: true,
    git,
    direction: [],
    handover: { path: "handover.md", text: "Next", changedAt: at },
  };
  await session.hook({
    moment: "prompt",
    surroundings: { cwd: "/work/harbour", remoteUrl: null, checkout: null, state },
  });
  const stored = (await t.store.read.checkout.findFirstOrThrow()).report as typeof state;
  expect([minutes(stored.git.recentCommits[0]!.at), minutes(stored.handover.changedAt)]).toEqual([0, 0]);
});
