import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { toJson } from "@/lib/db/json";
import { locateDatabase } from "@/lib/db/location";
import { openStore } from "@/lib/db/open";
import { readSchema } from "@/scripts/prisma-schema";
import { emptyDatabase, onPostgres } from "../../support/databases";
import { queryPostgres } from "../../support/postgres";

async function open(url) {
  const opened = await openStore(locateDatabase(url, "unused"));
  onTestFinished(() => opened.store.close());
  return opened;
}

async function runSql(url, sql) {
  if (onPostgres) return (await queryPostgres(url, sql)).rows;
  const database = new Database(url.slice("file:".length));
  const statement = database.prepare(sql);
  const rows = statement.reader ? statement.all() : statement.run();
  database.close();
  return rows;
}

const put = (key) => (tx) => tx.setting.create({ data: { key, value: 1 } });
const keys = async (store) =>
  (await store.read.setting.findMany({ orderBy: { key: "asc" } })).map((row) => row.key);

test("a write made while another transaction is open survives that one's rollback", async () => {
  const { store } = await open(await emptyDatabase());
  let bystander: Promise<unknown> | undefined;
  let seenMeanwhile: string[] | undefined;
  let opened = () => {};
  const isOpen = new Promise<void>((resolve) => (opened = resolve));
  const meanwhile = isOpen.then(async () => {
    bystander = store.write(put("kept"));
    seenMeanwhile = await keys(store);
  });
  const doomed = store.write(async (tx) => {
    await put("rolled-back")(tx);
    opened();
    await meanwhile;
    await sleep(30);
    throw new Error("roll back");
  });

  await expect(doomed).rejects.toThrow("roll back");
  await bystander;
  expect(seenMeanwhile).toEqual([]);
  expect(await keys(store)).toEqual(["kept"]);
});

test.skipIf(onPostgres)("a write that bypasses the queue fails loudly", async () => {
  const { store } = await open(await emptyDatabase());
  await expect(put("stray")(store.read)).rejects.toThrow(/readonly/);
});

test("two processes' read-then-write transactions lose no update", async () => {
  const url = await emptyDatabase();
  const stores = [(await open(url)).store, (await open(url)).store];
  await stores[0].write(put("count"));
  const increment = async (tx) => {
    const { value } = await tx.setting.findUnique({ where: { key: "count" } });
    await tx.setting.update({ where: { key: "count" }, data: { value: value + 1 } });
  };
  await Promise.all(Array.from({ length: 20 }, (_, index) => stores[index % 2].write(increment)));
  expect((await stores[0].read.setting.findUnique({ where: { key: "count" } })).value).toBe(21);
});

test("a write inside a write is refused, not left waiting", async () => {
  const { store } = await open(await emptyDatabase());
  await expect(store.write(() => store.write(put("inner")))).rejects.toThrow("write inside a write");
});

test("a JSON column takes null and gives it back", async () => {
  const { store } = await open(await emptyDatabase());
  await store.write((tx) => tx.setting.create({ data: { key: "nothing", value: toJson(null) } }));
  expect((await store.read.setting.findFirst()).value).toBeNull();
});

test("migrations run once, even when two starts race", async () => {
  const url = await emptyDatabase();
  const applied = (await Promise.all([open(url), open(url)])).flatMap((opened) => opened.applied);
  expect(applied).toContain("0001_watchbill");
  expect(new Set(applied).size).toBe(applied.length);
  expect((await open(url)).applied).toEqual([]);
});

test("another program's database is refused untouched", async () => {
  const url = await emptyDatabase();
  await runSql(url, "CREATE TABLE invoices (id INTEGER)");
  const contents = () =>
    onPostgres
      ? runSql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
      : readFileSync(url.slice("file:".length));
  const before = await contents();
  await expect(open(url)).rejects.toThrow(/another program's tables \(invoices\)/);
  expect(await contents()).toEqual(before);
});

test("a database from a later version is refused", async () => {
  const url = await emptyDatabase();
  await open(url);
  await runSql(
    url,
    "INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('x', 'x', '9999_later')",
  );
  await expect(open(url)).rejects.toThrow(/newer Watchbill \(9999_later\)/);
});

test("the schema has no change that lacks a migration", () => {
  expect(readSchema()).toBe(readFileSync("prisma/migrations/snapshot.prisma", "utf8"));
});
