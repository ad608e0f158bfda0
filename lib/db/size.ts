import { execFile } from "node:child_process";
import { realpath, stat } from "node:fs/promises";
import { promisify } from "node:util";
import { PACKAGE_ROOT } from "@/lib/core/package-root";
import { sqlOf } from "./sql";
import type { Reader, StoreSize } from "./types";

/** Reads every page, so it runs in a process of its own. */
const MEASURE = `
  const database = new (require("better-sqlite3"))(process.argv[1], { readonly: true, fileMustExist: true });
  const sizes = "SELECT m.tbl_name, sum(d.pgsize) FROM dbstat('main', 1) d JOIN sqlite_master m USING (name) GROUP BY 1";
  console.log(JSON.stringify(Object.fromEntries(database.prepare(sizes).raw().all())));
  database.close();
`;

export function sqliteSize(file: string): StoreSize {
  return {
    async total() {
      const real = await realpath(file);
      const log = await stat(`${real}-wal`).catch(() => null);
      return (await stat(real)).size + (log?.size ?? 0);
    },
    async byTable() {
      const { stdout } = await promisify(execFile)(process.execPath, ["-e", MEASURE, file], {
        cwd: PACKAGE_ROOT,
      });
      return JSON.parse(stdout);
    },
  };
}

export function postgresSize(db: Reader): StoreSize {
  return {
    async total() {
      const [row] = await sqlOf(db).all<{ bytes: number }>(
        "SELECT pg_database_size(current_database()) AS bytes",
      );
      return Number(row?.bytes);
    },
    async byTable() {
      const rows = await sqlOf(db).all<{ name: string; bytes: number }>(
        `SELECT relname::text AS name, pg_total_relation_size(oid) AS bytes
         FROM pg_class WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace`,
      );
      return Object.fromEntries(rows.map(({ name, bytes }) => [name, Number(bytes)]));
    },
  };
}
