import Database from "better-sqlite3";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import type { Tx } from "@/lib/db/types";
import { restClient } from "../../support/rest";
import { onPostgres, openTestStore } from "../../support/store";

const QUICK = Boolean(process.env.WATCHBILL_TEST_QUICK);
const LOCKED = { code: "unavailable", message: expect.stringMatching(/locked\. Nothing was written/) };
const put = (key: string) => (tx: Tx) => tx.setting.create({ data: { key, value: 1 } });

/** Returns what lets go. */
async function hold(url: string, onPostgresBy = "SELECT pg_advisory_xact_lock(4747)") {
  if (!onPostgres) {
    const other = new Database(url.slice("file:".length)).exec("BEGIN EXCLUSIVE");
    onTestFinished(() => void other.close());
    return () => other.close();
  }
  const other = new pg.Client(url);
  await other.connect();
  onTestFinished(() => other.end());
  await other.query(`BEGIN; ${onPostgresBy}`);
  return () => other.query("ROLLBACK");
}

test.skipIf(QUICK && onPostgres)(
  "writes behind a lock are refused together, reads go on, and all resumes",
  async () => {
    const { runtime, store, tokenFor } = await openTestStore();
    const rest = restClient(runtime, await tokenFor({ kind: "script", role: "viewer" }));
    const release = await hold(runtime.env.WATCHBILL_DATABASE_URL!);
    // Were each to wait in turn, these would outlast the test.
    const writes = Promise.allSettled(Array.from({ length: 30 }, (_, n) => store.write(put(`refused${n}`))));
    // A token's first use is noted, which must not fail or hold up its read.
    expect(await Promise.race([rest("GET", "/seats"), writes])).toMatchObject({ status: 200 });
    for (const write of await writes) expect(write).toMatchObject({ status: "rejected", reason: LOCKED });

    const patient = store.write(put("kept"));
    await rest("GET", "/seats");
    await release();
    await patient;
    expect(await store.read.setting.findMany({ select: { key: true } })).toEqual([{ key: "kept" }]);
  },
);

test.skipIf(QUICK || !onPostgres)("a locked table refuses what needs it, and nothing else", async () => {
  const { runtime, store, tokenFor } = await openTestStore();
  const rest = restClient(runtime, await tokenFor({ kind: "script", role: "admin" }));
  await rest("GET", "/me");
  const release = await hold(runtime.env.WATCHBILL_DATABASE_URL!, 'LOCK TABLE "Setting", "Seat"');
  const read = rest("GET", "/seats");
  const pairs = Array.from({ length: 20 }, (_, n) => [
    store.write(put(`refused${n}`)).catch((error) => error),
    store.write((tx) => tx.token.updateMany({ data: { label: `kept${n}` } })),
  ]);
  for (const pair of pairs) expect(await Promise.all(pair)).toMatchObject([LOCKED, { count: 1 }]);
  expect(await read).toMatchObject({ status: 503, body: { error: LOCKED } });
  await release();
  expect((await rest("GET", "/seats")).status).toBe(200);
});

test.skipIf(onPostgres)(
  "a transaction that fills the disk leaves nothing, and the next one works",
  async () => {
    const { store } = await openTestStore();
    const limit = (pages: number) =>
      store.write((tx) => tx.$queryRawUnsafe(`PRAGMA max_page_count = ${pages}`));
    await limit(1);
    const filling = store.write(async (tx) => {
      await put("first")(tx);
      await put("x".repeat(1_000_000))(tx);
    });
    await expect(filling).rejects.toMatchObject({
      code: "unavailable",
      message: expect.stringContaining("is full"),
    });
    await limit(1_000_000);
    await store.write(put("kept"));
    expect(await store.read.setting.findMany({ select: { key: true } })).toEqual([{ key: "kept" }]);
  },
);

test.skipIf(onPostgres)("a commit that fails does not block the writes after it", async () => {
  const { store } = await openTestStore();
  const failing = store.write(async (tx) => {
    await tx.$executeRaw`PRAGMA defer_foreign_keys = ON`;
    await tx.actionKey.create({ data: { key: "orphan", actionSeq: 1 } });
  });
  await expect(failing).rejects.toThrow();
  await store.write(put("kept"));
  expect(await store.read.actionKey.count()).toBe(0);
});

test.skipIf(onPostgres)("SQLite syncs as docs/faults.md says", async () => {
  const { store } = await openTestStore();
  const settings = await store.write(
    (tx) => tx.$queryRaw`SELECT * FROM pragma_journal_mode, pragma_synchronous`,
  );
  expect(settings).toEqual([{ journal_mode: "wal", synchronous: 1n }]);
});
