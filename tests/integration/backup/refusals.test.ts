import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { issueSetupLink } from "@/lib/auth/setup";
import { backUp } from "@/lib/backup/backup";
import { restore } from "@/lib/backup/restore";
import { copyStem, countCopies } from "@/lib/db/copies";
import { locateDatabase } from "@/lib/db/location";
import { previewPurge, purge } from "@/lib/privacy/purge/operations";
import { leaveCredentials } from "@/lib/server/local-credentials";
import { onPostgres, scratchFolder } from "../../support/databases";
import { insertSeat } from "../../support/rows";
import { everyRow, filesIn, fileWith, linesIn, newPlace, type Place, rewritten } from "./places";

async function withSeat(name: string, dialect?: "sqlite") {
  const place = await newPlace(dialect);
  await place.open((ctx) => insertSeat(ctx, name));
  return place;
}

const backupOf = async (seat: string) => (await (await withSeat(seat, "sqlite")).backup()).file;
const seatsIn = (place: Place) =>
  place.open(async ({ store }) => (await store.read.seat.findMany()).map(({ name }) => name));
const copiesOf = ({ url, home }: Place) => countCopies(copyStem(locateDatabase(url, home), home));

test("a backup that is not sound is refused, and changes nothing", async () => {
  const [good, place] = [await backupOf("new"), await withSeat("old")];
  const [bytes, lines] = [readFileSync(good), linesIn(good)];
  const withHeader = (change: object) =>
    rewritten(good, ([first, ...rest]) => [JSON.stringify({ ...JSON.parse(first!), ...change }), ...rest]);
  const replacing = (from: string | RegExp, to: string) =>
    rewritten(good, (all) => all.map((line) => line.replace(from, to)));
  const projectAt = lines.findIndex((line) => line.startsWith('{"table":"Project"'));
  const cases: [string, RegExp][] = [
    [join(place.home, "missing"), /does not exist/],
    [place.home, /is a folder/],
    [(await withSeat("copy", "sqlite")).file!, /is a SQLite database, not a backup/],
    [fileWith(""), /not a file that `watchbill backup` wrote/],
    [fileWith(gzipSync("-- PostgreSQL database dump\n")), /not a file that/],
    [fileWith(Buffer.alloc(3_000_000, "SQLite format 3")), /not a file that/],
    [fileWith(bytes.subarray(0, -200)), /is cut short/],
    [fileWith(bytes.map((byte, at) => (at === bytes.length - 6 ? ~byte : byte))), /is damaged/],
    [fileWith(lines.slice(0, -1).join("\n")), /its end is missing/],
    [fileWith(lines.join("\n").replace('"new"', '"wen"')), /checksum does not match/],
    [fileWith([...lines, "[]"].join("\n")), /goes on after its end/],
    [withHeader({ version: 2 }), /newer Watchbill \(format 2\)/],
    [
      withHeader({ migrations: ["0001_watchbill", "9999_later"] }),
      /newer Watchbill \(migration 9999_later\)/,
    ],
    [replacing('"new"', "7"), /a row does not fit its table/],
    // These are found only once the loading has begun.
    [replacing('{"table":"Seat"', '{"table":"Seat\\"; --"'), /is not as its migrations make it/],
    [rewritten(good, (all) => all.filter((line) => !line.includes('"table":"Visit"'))), /"Visit" is missing/],
    [
      rewritten(good, (all) => all.toSpliced(projectAt + 1, 1)),
      /Seat.*(Project|projectId).*Nothing was changed/,
    ],
  ];
  const before = await place.open(everyRow);
  for (const [file, message] of cases)
    await expect(restore(place.env, file, { force: true })).rejects.toThrow(message);
  await expect(restore(place.env, good, { force: true, signal: AbortSignal.abort() })).rejects.toThrow(
    /Nothing was changed/,
  );
  expect(await place.open(everyRow)).toEqual(before);
  expect(copiesOf(place)).toBe(0);
  if (place.file) expect(Object.keys(filesIn(dirname(place.file)))).toEqual(["watchbill.db"]);

  await restore(place.env, fileWith(`\uFEFF${lines.join("\r\n\r\n")}`), { force: true });
  expect(await seatsIn(place)).toEqual(["new"]);
});

test("data is replaced only when told, never under a server, and is kept until a purge", async () => {
  const [backup, place] = [await backupOf("new"), await newPlace()];
  await place.open(async (ctx) => {
    await leaveCredentials(ctx, "http://127.0.0.1:1");
    await issueSetupLink(ctx);
    await expect(restore(place.env, backup, { force: true })).rejects.toThrow(/is in use/);
  });
  // A server has merely been started on it.
  expect((await restore(place.env, backup)).safetyCopy).toBeNull();
  await place.open((ctx) => insertSeat(ctx, "since"));
  await expect(restore(place.env, backup)).rejects.toThrow(/already holds data.*--force/);

  const { safetyCopy } = await restore(place.env, backup, { force: true });
  expect(await seatsIn(place)).toEqual(["new"]);
  const other = await newPlace("sqlite");
  if (onPostgres) await restore(other.env, safetyCopy!);
  else writeFileSync(other.file!, readFileSync(safetyCopy!));
  expect((await seatsIn(other)).sort()).toEqual(["new", "since"]);

  await place.open(async (ctx) => {
    const text = "a leaked string";
    expect((await previewPurge(ctx, { text })).affected).toEqual([
      { what: "safety copies of the database", count: 1 },
    ]);
    expect(existsSync(safetyCopy!)).toBe(true);
    await purge(ctx, { text, confirm: true });
  });
  expect(existsSync(safetyCopy!)).toBe(false);
});

test.skipIf(onPostgres)(
  "a damaged database is replaced when told, and only the last three copies are kept",
  async () => {
    const [backup, place] = [await backupOf("new"), await newPlace()];
    writeFileSync(place.file!, "what a failing disk left".repeat(100));
    await expect(restore(place.env, backup)).rejects.toThrow(/cannot be read.*--force/);
    const { safetyCopy } = await restore(place.env, backup, { force: true });
    expect(readFileSync(safetyCopy!, "utf8")).toContain("failing disk");
    for (let round = 0; round < 3; round++) await restore(place.env, backup, { force: true });
    expect([copiesOf(place), existsSync(safetyCopy!)]).toEqual([3, false]);
  },
);

test.runIf(onPostgres)(
  "the oldest safety copy can be restored, though a new one takes its place",
  async () => {
    const [backup, place] = [await backupOf("new"), await withSeat("old")];
    const copyOf = (day: number) =>
      join(place.home, `postgres.before-restore-2020010${day}T000000.000Z.jsonl.gz`);
    for (const day of [1, 2, 3]) writeFileSync(copyOf(day), readFileSync(backup));
    await restore(place.env, copyOf(1), { force: true });
    expect([await seatsIn(place), copiesOf(place)]).toEqual([["new"], 3]);
  },
);

test("a backup replaces no file unless told, and leaves none when it fails", async () => {
  const [place, folder] = [await newPlace(), scratchFolder()];
  const target = join(folder, "team.gz");
  await expect(backUp(place.env, { target })).rejects.toThrow(/There is no Watchbill database/);
  await place.open((ctx) => insertSeat(ctx, "tern"));
  await expect(backUp(place.env, { target, signal: AbortSignal.abort() })).rejects.toThrow(
    /No backup was written/,
  );
  await expect(backUp(place.env, { target: join(folder, "no/such") })).rejects.toThrow(/There is no folder/);
  await expect(backUp(place.env, { target: "-" })).rejects.toThrow(/cannot go to standard output/);
  expect(readdirSync(folder)).toEqual([]);

  writeFileSync(target, "mine");
  await expect(backUp(place.env, { target })).rejects.toThrow(/already exists/);
  await expect(backUp(place.env, { target: join(target, "in") })).rejects.toThrow(/There is no folder/);
  expect(readFileSync(target, "utf8")).toBe("mine");
  await backUp(place.env, { target, force: true });
  expect(linesIn(target).join()).toContain('"tern"');
  expect(readdirSync(folder)).toEqual(["team.gz"]);
  if (place.file)
    await expect(backUp(place.env, { target: place.file, force: true })).rejects.toThrow(/database itself/);
});

test("a newer database is neither opened, backed up nor replaced", async () => {
  const [backup, place] = [await backupOf("new"), await withSeat("old")];
  const rows = await place.open(everyRow);
  await place.sql(
    "INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('x', 'x', '9999_later')",
  );
  const files = () => place.file && filesIn(dirname(place.file));
  const before = files();
  for (const attempt of [
    () => seatsIn(place),
    place.backup,
    () => restore(place.env, backup, { force: true }),
  ])
    await expect(attempt()).rejects.toThrow(/newer Watchbill \(9999_later\) and was left untouched/);
  expect(files()).toEqual(before);
  await place.sql("DELETE FROM _prisma_migrations WHERE id = 'x'");
  expect(await place.open(everyRow)).toEqual(rows);
});
