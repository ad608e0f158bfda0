import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { brotliDecompressSync, inflateRawSync, inflateSync } from "node:zlib";
import type { Runtime } from "@/lib/core/context";
import { sqlOf } from "@/lib/db/sql";

function textOf(cell: unknown) {
  if (!(cell instanceof Uint8Array)) return typeof cell === "string" ? cell : JSON.stringify(cell);
  const readings = [brotliDecompressSync, inflateSync, inflateRawSync].map((unpack) => {
    try {
      return unpack(cell).toString();
    } catch {
      return "";
    }
  });
  return Buffer.from(cell).toString() + readings.join("");
}

async function inTables({ store }: Runtime, word: string) {
  const sql = sqlOf(store.read);
  const onSqlite = sql.dialect === "sqlite";
  const tables = await sql.all<{ name: string }>(
    onSqlite
      ? "SELECT name FROM sqlite_master WHERE type = 'table' AND sql NOT LIKE 'CREATE VIRTUAL%'"
      : "SELECT tablename::text AS name FROM pg_tables WHERE schemaname = 'public'",
  );
  const found: string[] = [];
  for (const { name } of tables) {
    const rows = await sql.all<Record<string, unknown>>(
      onSqlite ? `SELECT * FROM "${name}"` : `SELECT to_jsonb(t) AS row FROM "${name}" t`,
    );
    const cells = rows
      .flatMap((row) => Object.values(onSqlite ? row : (row.row as object)))
      .map((cell) =>
        typeof cell === "string" && cell.startsWith("\\x") ? Buffer.from(cell.slice(2), "hex") : cell,
      );
    if (cells.some((cell) => textOf(cell).toLowerCase().includes(word))) found.push(name);
  }
  return found;
}

function inFiles({ home, env, store }: Runtime, word: string) {
  const folders =
    store.dialect === "sqlite" ? [home, dirname(env.WATCHBILL_DATABASE_URL!.slice("file:".length))] : [home];
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .filter(({ parentPath, name }) => {
      // Closing a database file would drop this process's locks on it, so another process reads it.
      const path = join(parentPath, name);
      const bytes = name.includes(".db")
        ? execFileSync("cat", [path], { maxBuffer: 1e9 })
        : readFileSync(path);
      return bytes.toString("latin1").toLowerCase().includes(word);
    })
    .map(({ name }) => name);
}

/** Every table of the schema, and every file of the home and of SQLite, that holds a lower-case word. */
export async function tracesOf(runtime: Runtime, word: string) {
  return [...(await inTables(runtime, word)), ...inFiles(runtime, word)];
}
