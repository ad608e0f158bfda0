import { statSync } from "node:fs";
import { expect, test } from "vitest";
import { restore } from "@/lib/backup/restore";
import { writeBackup } from "@/lib/backup/write";
import type { Context } from "@/lib/core/context";
import { Prisma } from "@/lib/db/generated/sqlite/client";
import { toJson } from "@/lib/db/json";
import { locateDatabase } from "@/lib/db/location";
import { sqlOf } from "@/lib/db/sql";
import { openSnapshot } from "@/lib/db/transfer";
import { indexBacklog } from "@/lib/search/index/backlog";
import { onPostgres } from "../../support/databases";
import { QUERIES } from "../../support/released/answers";
import { releasedSets } from "../../support/released/sets";
import { insertSeat } from "../../support/rows";
import { everyRow, getter, lessNotes, linesIn, newPlace, placeOf } from "./places";

const set = releasedSets().at(-1)!;
const { at, credentials } = set.json("team");
const time = new Date("1969-07-20T20:17:40.123Z");

function addAwkwardRows({ store }: Context) {
  return store.write(async (tx) => {
    const values = [null, 0, -1.5e-7, 1798000000000, "12", "", true, [], { "a\\u0000": ['"{,}"\n\u2028😀'] }];
    for (const [n, value] of values.entries())
      await tx.setting.create({ data: { key: `odd.${n}`, value: toJson(value) } });
    const cache = { failures: -2147483648, checkedAt: time, reader: "NULL" };
    await tx.githubCache.create({ data: { ...cache, key: "sql null" } });
    await tx.githubCache.create({ data: { ...cache, key: "json null", value: toJson(null) } });
    const file = {
      host: "odd",
      kind: "graph",
      fingerprint: "",
      modifiedAt: new Date("9999-12-31T23:59:59.999Z"),
      problems: [],
    };
    for (const cursor of [2n ** 63n - 1n, -(2n ** 53n) - 1n])
      await tx.neoFile.create({ data: { ...file, cursor, path: `C:\\${cursor}` } });
    await tx.memoryVector.updateMany({
      data: { sketch: new Uint8Array(), vector: Uint8Array.from([0, 255, 92, 10]) },
    });
    await tx.archiveChunk.updateMany({ data: { clockOffset: 0.1 + 0.2 } });
    // An id that was given out must not be given again, though its row is gone.
    await tx.passwordAttempt.create({ data: { id: 5000, nameHash: "gone", at: time } });
    await tx.passwordAttempt.delete({ where: { id: 5000 } });
  });
}

async function observe(ctx: Context) {
  await indexBacklog(ctx);
  const get = getter(ctx, credentials.token);
  const found = [];
  for (const query of QUERIES.map(encodeURIComponent)) {
    const { results } = await get(`/search?q=${query}`);
    found.push(results.map(({ url, snippet }: Record<string, string>) => `${url} ${snippet}`));
    found.push((await get(`/memories?q=${query}`)).memories.map(({ id }: { id: string }) => id));
  }
  const nulls = await sqlOf(ctx.store.read).all(
    `SELECT "key" FROM "GithubCache" WHERE "reader" = 'NULL' AND "value" IS NULL`,
  );
  return { found, nulls, rows: lessNotes(await everyRow(ctx)) };
}

test("a team moves to this dialect and back to SQLite with every row, and is found as before", async () => {
  const first = await placeOf(set);
  await first.open(addAwkwardRows);
  const before = await first.open(observe, at);
  expect(Object.keys(before.rows)).toHaveLength(Object.keys(Prisma.ModelName).length);
  expect(before.found.flat().length).toBeGreaterThan(40);
  expect(before.nulls).toEqual([{ key: "sql null" }]);

  let backup = await first.backup();
  expect(Object.keys(backup.tables)).toEqual(Object.keys(Prisma.ModelName).sort());
  expect(statSync(backup.file).mode & 0o777).toBe(0o600);
  for (const place of [await newPlace(), await newPlace("sqlite")]) {
    expect(await restore(place.env, backup.file)).toMatchObject({
      rows: backup.rows,
      valuesAltered: 0,
      enterAgain: expect.arrayContaining([
        "the GitHub token (Settings > GitHub)",
        "the alerts' webhook (Settings > Alerts)",
      ]),
    });
    backup = await place.backup();
    await place.open(async (ctx) => {
      expect(await observe(ctx)).toEqual(before);
      const next = await ctx.store.write((tx) =>
        tx.passwordAttempt.create({ data: { nameHash: "new", at: time } }),
      );
      expect(next.id).toBe(5001);
    }, at);
  }
});

test("what PostgreSQL cannot store is replaced and counted, and stays as it is on SQLite", async () => {
  const [from, to] = [await newPlace("sqlite"), await newPlace()];
  const value = ["a\0b", "\ud83d", "😀", "\\u0000"];
  await from.open(({ store }) => store.write((tx) => tx.setting.create({ data: { key: "odd", value: "" } })));
  await from.sql(`UPDATE "Setting" SET "key" = 'a' || char(0) || 'b', "value" = '${JSON.stringify(value)}'`);
  const { valuesAltered } = await restore(to.env, (await from.backup()).file);
  const row = await to.open(({ store }) =>
    store.read.setting.findFirst({ where: { key: { not: "backup.last" } } }),
  );
  expect({ ...row, valuesAltered }).toEqual(
    onPostgres
      ? { key: "a\uFFFDb", value: ["a\uFFFDb", "\uFFFD", "😀", "\\u0000"], valuesAltered: 2 }
      : { key: "a\0b", value, valuesAltered: 0 },
  );
});

test("a backup is of one moment, keeps no writer waiting, and leaves out others' tables", async () => {
  const place = await newPlace();
  await place.open(async (ctx) => {
    await insertSeat(ctx, "early");
    await place.sql("CREATE TABLE invoices (id INTEGER)");
    const snapshot = await openSnapshot(locateDatabase(place.url, place.home));
    async function* whileWriting() {
      for await (const piece of snapshot.pieces) {
        if (piece.table.name === "Project") await insertSeat(ctx, "late", { repo: "acme/late" });
        yield piece;
      }
    }
    const path = `${place.home}/backup`;
    const writing = { dialect: ctx.store.dialect, home: place.home };
    const { tables } = await writeBackup({ ...snapshot, pieces: whileWriting() }, path, writing).finally(
      snapshot.close,
    );
    expect(tables).toMatchObject({ Project: 1, Seat: 1 });
    expect(linesIn(path).join()).not.toContain("invoices");
    expect(await ctx.store.read.seat.count()).toBe(2);
  });
});
