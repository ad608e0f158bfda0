import Database from "better-sqlite3";
import { type Sql, sqliteSql } from "./sql";

export interface Scratch extends Sql {
  /** A page at a time, by the table's `rowid`. */
  rows<Row>(table: string): AsyncGenerator<Row[]>;
  close(): void;
}

const PAGE = 100;

/** For sorting what may not fit in memory. Its file has no name, and goes with the process however that ends. */
export function openScratch(schema: string): Scratch {
  const database = new Database("");
  // One open transaction, since nothing here has to last.
  database.exec(`PRAGMA journal_mode = OFF; ${schema}; BEGIN`);
  const sql = sqliteSql(async () => database);
  return {
    ...sql,
    async *rows<Row>(table: string) {
      const query = `SELECT rowid AS place, * FROM ${table} WHERE rowid > ? ORDER BY rowid LIMIT ${PAGE}`;
      for (let after: number | undefined = 0; after !== undefined; ) {
        const page: (Row & { place: number })[] = await sql.all(query, [after]);
        if (page.length > 0) yield page;
        after = page.at(-1)?.place;
      }
    },
    close: () => database.close(),
  };
}
