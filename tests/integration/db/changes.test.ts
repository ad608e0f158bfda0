import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { runOnChanges } from "@/lib/changes/alarm";
import { type ChangeNotice, followChanges } from "@/lib/changes/follow";
import { HEARTBEAT_MS } from "@/lib/changes/heartbeat";
import * as changeLog from "@/lib/changes/log";
import { pruneChanges } from "@/lib/changes/prune";
import { recordChange } from "@/lib/changes/record";
import { watchOf } from "@/lib/replicas/chore";
import { streamChanges } from "@/lib/rest/change-stream";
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

test("the log goes on past 32 bits", async () => {
  const { runtime, store } = await openTestStore();
  const url = runtime.env.WATCHBILL_DATABASE_URL!;
  const last = 2 ** 31 + 5;
  const insert = `INSERT INTO "Change" ("id", "topic", "at") VALUES (${last}, 'mail', '2020-01-01T00:00:00.000+00:00')`;
  if (onPostgres) await queryPostgres(url, `${insert}; SELECT setval('"Change_id_seq"', ${last})`);
  else new Database(url.slice("file:".length)).exec(insert).close();
  await store.write((tx) => recordChange(tx, runtime, "post"));
  await pruneChanges(runtime);
  const after = { lastId: last + 1, changes: [{ topic: "post", seatId: null }] };
  expect(await changeLog.changesAfter(store, last)).toEqual(after);
  expect(await changeLog.changesAfter(store, 0)).toEqual(after);
});

test("a stream has no heartbeat while the database is away, so that no page says it is live", async () => {
  const { runtime, store, tokenFor } = await openTestStore();
  const headers = { authorization: `Bearer ${await tokenFor({ kind: "script", role: "viewer" })}` };
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const { body } = await streamChanges(runtime, new Request("http://127.0.0.1/api/v1/changes", { headers }));
  const events = body!.pipeThrough(new TextDecoderStream()).getReader();
  const next = async () => /^event: (\w+)/.exec((await events.read()).value!)![1];
  expect(await next()).toBe("ready");

  const away = vi.spyOn(changeLog, "changesAfter").mockRejectedValue(new Error("Connection terminated"));
  await store.write((tx) => recordChange(tx, runtime, "mail"));
  while (away.mock.calls.length < 2) await sleep(20);
  vi.advanceTimersByTime(HEARTBEAT_MS);
  away.mockRestore();
  expect(await next()).toBe("changes");
  vi.advanceTimersByTime(HEARTBEAT_MS);
  expect(await next()).toBe("heartbeat");
  await events.cancel();
});
