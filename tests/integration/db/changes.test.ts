import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { runOnChanges } from "@/lib/changes/alarm";
import { type ChangeNotice, followChanges } from "@/lib/changes/follow";
import { recordChange } from "@/lib/changes/record";
import { watchOf } from "@/lib/replicas/chore";
import { queryPostgres } from "@/tests/support/postgres";
import { eventually } from "@/tests/support/record";
import { onPostgres, openTestStore } from "@/tests/support/store";

test("a burst reaches a follower in a few rounds, without what was rolled back, and then the log is left alone", async () => {
  const { runtime, store } = await openTestStore();
  const rounds: ChangeNotice[][] = [];
  const follower = { onChanges: (changes: ChangeNotice[]) => void rounds.push(changes), onFailure: vi.fn() };
  onTestFinished(await followChanges(store, follower));
  const undone = store.write(async (tx) => {
    await recordChange(tx, runtime, "mail");
    throw new Error("undone");
  });
  await expect(undone).rejects.toThrow("undone");

  const seats = Array.from({ length: 60 }, (_, index) => `seat-${index}`);
  const start = performance.now();
  await Promise.all(seats.map((id) => store.write((tx) => recordChange(tx, runtime, "seat", id))));
  await eventually(async () =>
    expect(
      rounds
        .flat()
        .map(({ seatId }) => seatId)
        .sort(),
    ).toEqual(seats.sort()),
  );
  expect(rounds.length).toBeLessThanOrEqual(1 + (performance.now() - start) / 25);

  const rings = vi.fn();
  onTestFinished(store.listen(rings));
  await eventually(async () => {
    rings.mockClear();
    await sleep(400);
    expect(rings).not.toHaveBeenCalled();
  });
  expect(follower.onFailure).not.toHaveBeenCalled();
});

test("a chore runs after a change that concerns it, and at the deadline that it names", async () => {
  const { runtime, system, store } = await openTestStore();
  const stopped = new AbortController();
  const run = vi.fn().mockResolvedValueOnce(30).mockResolvedValue(Infinity);
  const watch = watchOf({ what: "test", gapMs: 10, after: ["post"], run }, system, stopped.signal);
  const running = runOnChanges(store, watch, stopped.signal);
  await eventually(async () => expect(run).toHaveBeenCalledTimes(2));
  await store.write((tx) => recordChange(tx, runtime, "mail"));
  await sleep(100);
  await store.write((tx) => recordChange(tx, runtime, "post"));
  await eventually(async () => expect(run).toHaveBeenCalledTimes(3));
  stopped.abort();
  await running;
  expect(run).toHaveBeenCalledTimes(3);
});

test("another program's write is heard, also after a quiet spell", async () => {
  const { runtime, store } = await openTestStore();
  const onChanges = vi.fn();
  onTestFinished(await followChanges(store, { onChanges, onFailure() {} }));
  await sleep(1200);
  const url = runtime.env.WATCHBILL_DATABASE_URL!;
  const insert = `INSERT INTO "Change" ("topic", "at") VALUES ('mail', '2026-12-25T06:00:00.000+00:00')`;
  if (onPostgres) await queryPostgres(url, `${insert}; NOTIFY watchbill`);
  else new Database(url.slice("file:".length)).exec(insert).close();
  await eventually(async () => expect(onChanges.mock.calls).toEqual([[[{ topic: "mail", seatId: null }]]]));
});
