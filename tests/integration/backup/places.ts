import { hash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import Database from "better-sqlite3";
import { expect } from "vitest";
import { backUp } from "@/lib/backup/backup";
import { backgroundSettled } from "@/lib/core/background";
import { asSystem, type Context } from "@/lib/core/context";
import { openRuntime } from "@/lib/core/open-runtime";
import { emptyDatabase, scratchFolder } from "../../support/databases";
import { queryPostgres } from "../../support/postgres";
import type { ReleasedSet } from "../../support/released/sets";
import { restClient } from "../../support/rest";

/** A home and a database without tables, of this run's dialect unless SQLite is asked for. */
export async function newPlace(dialect?: "sqlite") {
  const home = scratchFolder();
  const url = dialect ? `file:${join(home, "watchbill.db")}` : await emptyDatabase();
  const env = { WATCHBILL_HOME: home, WATCHBILL_DATABASE_URL: url, GITHUB_API_URL: "http://127.0.0.1:1" };
  const file = url.startsWith("file:") ? url.slice("file:".length) : null;

  /** The store is closed again afterwards, as a restore requires. */
  async function open<T>(work: (ctx: Context) => Promise<T>, at?: string) {
    const { runtime } = await openRuntime(env);
    const now = at ? () => new Date(at) : runtime.now;
    return work(asSystem({ ...runtime, now })).finally(() => backgroundSettled().then(runtime.store.close));
  }

  async function sql(statement: string) {
    if (!file) return void (await queryPostgres(url, statement));
    const database = new Database(file);
    database.exec(statement).close();
  }

  const backup = () => backUp(env, { target: scratchFolder() });
  return { env, home, url, file, open, sql, backup };
}

export type Place = Awaited<ReturnType<typeof newPlace>>;

/** The released database and its secret, as that version left them. */
export async function placeOf(set: ReleasedSet) {
  const place = await newPlace("sqlite");
  writeFileSync(place.file!, set.database());
  giveSecret(place, set);
  return place;
}

export function giveSecret({ home }: Place, set: ReleasedSet) {
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, "secret"), set.json("team").credentials.secret);
}

export function getter(ctx: Context, token: string) {
  const rest = restClient(ctx, token);
  return async (path: string) => {
    const { status, body } = await rest("GET", path);
    expect(status, `${path}: ${body.error?.message}`).toBe(200);
    return body;
  };
}

export const linesIn = (backup: string) => gunzipSync(readFileSync(backup)).toString().trimEnd().split("\n");

/** A backup with other lines, and a trailer that fits them. */
export function rewritten(backup: string, edit: (lines: string[]) => string[]) {
  const lines = edit(linesIn(backup).slice(0, -1));
  const text = `${lines.join("\n")}\n`;
  const trailer = { rows: lines.filter((line) => line.startsWith("[")).length, sha256: hash("sha256", text) };
  return fileWith(gzipSync(`${text}${JSON.stringify(trailer)}\n`));
}

export function fileWith(content: string | Uint8Array) {
  const path = join(scratchFolder(), "given.jsonl.gz");
  writeFileSync(path, content);
  return path;
}

/** PostgreSQL keeps the keys of JSON in an order of its own. */
function inKeyOrder(value: unknown) {
  return JSON.stringify(value, (_key, inner) =>
    inner?.constructor === Object ? Object.fromEntries(Object.entries(inner).sort()) : inner,
  );
}

/** Every row, as Prisma reads it, which owes nothing to the backup's own code. */
export async function everyRow({ store: { read } }: Context) {
  const tables: Record<string, string[]> = {};
  for (const [name, model] of Object.entries(read)) {
    if (!/^[a-z]/.test(name) || !("findMany" in model)) continue;
    const rows = await (model.findMany as () => Promise<Record<string, unknown>[]>)();
    const plain = (value: unknown) =>
      typeof value === "bigint"
        ? `${value}n`
        : value instanceof Uint8Array
          ? Buffer.from(value).toString("hex")
          : value;
    tables[name] = rows
      .map((row) => inKeyOrder(Object.entries(row).map(([key, value]) => [key, plain(value)])))
      .sort();
  }
  return tables;
}

/** Without the notes that a backup and a restore leave of themselves. */
export function lessNotes(tables: Record<string, string[]>) {
  const isNote = (row: string) =>
    /"(data\.backup|data\.restore|backup\.last)"|\["topic","settings"\]/.test(row);
  return Object.fromEntries(
    Object.entries(tables).map(([name, rows]) => [name, rows.filter((row) => !isNote(row))]),
  );
}

export function filesIn(folder: string) {
  const names = readdirSync(folder).filter((name) => !/(\.lock|-shm|-wal)$/.test(name));
  return Object.fromEntries(names.map((name) => [name, hash("sha256", readFileSync(join(folder, name)))]));
}
