import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { draftPath } from "@/lib/db/copies";
import { readMigrations } from "@/lib/db/migrations";
import { applyMigrations, migrate } from "@/lib/db/sqlite-migrate";
import { onPostgres } from "../../support/databases";
import { releasedSets } from "../../support/released/sets";
import { newPlace, type Place, placeOf } from "./places";

const oldest = releasedSets()[0]!;
const LAST_MIGRATION = "SELECT max(migration_name) FROM _prisma_migrations";
const copiesIn = ({ home }: Place) => readdirSync(home).filter((name) => name.includes(".before-migration-"));

function ask(file: string, sql: string) {
  const database = new Database(file);
  const answer = database.prepare(sql).pluck().get();
  database.close();
  return answer;
}

/** As after a crash: the statement's effect is in the write-ahead log alone. */
async function crashedAfter(statement: string) {
  const [running, left] = [await placeOf(oldest), await newPlace("sqlite")];
  const database = new Database(running.file!).exec(`PRAGMA journal_mode = WAL; ${statement}`);
  for (const suffix of ["", "-wal"]) copyFileSync(running.file + suffix, left.file + suffix);
  database.close();
  return left;
}

describe.skipIf(onPostgres)("before a migration", () => {
  test("SQLite is copied once, with what is only in its log", async () => {
    const place = await crashedAfter(`UPDATE "Seat" SET "name" = 'last-word' WHERE "name" = 'tern'`);
    expect(migrate(place.file!)).not.toEqual([]);
    expect(migrate(place.file!)).toEqual([]);
    expect(copiesIn(place)).toHaveLength(1);
    const copy = join(place.home, copiesIn(place)[0]!);
    expect(statSync(copy).mode & 0o777).toBe(0o600);
    expect(ask(copy, LAST_MIGRATION)).toBe(oldest.name);
    expect(ask(copy, `SELECT count(*) FROM "Seat" WHERE "name" = 'last-word'`)).toBe(1);
  });

  test("one without data is not", async () => {
    const place = await newPlace("sqlite");
    const database = new Database(place.file!);
    applyMigrations(database, readMigrations("sqlite").slice(0, -1));
    database.close();
    expect(migrate(place.file!)).toHaveLength(1);
    expect(copiesIn(place)).toEqual([]);
  });

  test("a copy that cannot be written stops it", async () => {
    const place = await placeOf(oldest);
    mkdirSync(draftPath(place.file!, "migration"));
    expect(() => migrate(place.file!)).toThrow(/could not be copied first.*Make room/);
    expect(ask(place.file!, LAST_MIGRATION)).toBe(oldest.name);
    expect(copiesIn(place)).toEqual([]);
  });

  test("a backup leaves the database at its own migration", async () => {
    const place = await placeOf(oldest);
    expect((await place.backup()).migration).toBe(oldest.name);
    expect(ask(place.file!, LAST_MIGRATION)).toBe(oldest.name);
  });

  test("a newer database keeps every byte, even of a log that a crash left", async () => {
    const place = await crashedAfter(
      "INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('x', 'x', '9999_later')",
    );
    const bytes = () => Buffer.concat(["", "-wal"].map((suffix) => readFileSync(place.file + suffix)));
    const before = bytes();
    expect(() => migrate(place.file!)).toThrow(/newer Watchbill/);
    expect(bytes().equals(before)).toBe(true);
  });
});
