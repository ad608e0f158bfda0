export const COLUMN_TYPES = ["text", "integer", "real", "boolean", "time", "json", "bytes"] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

/** A value in the form that both dialects share, which docs/backup.md describes. */
export type Cell = string | number | boolean | null;

export interface Column {
  name: string;
  type: ColumnType;
}

export interface Table {
  name: string;
  columns: Column[];
  /** The last id that its counter gave out, whose row may be gone. Null if there is none. */
  lastId: number | null;
}

/** Some rows of a table. Each table comes in one piece or more, which share the same `table` object. */
export interface Piece {
  table: Table;
  rows: Cell[][];
}

/** All that a database holds at one moment. */
export interface Contents {
  migrations: string[];
  pieces: AsyncIterable<Piece>;
}

export interface Snapshot extends Contents {
  close(): Promise<void>;
}

export interface Replacement {
  contents: Contents;
  /** Even if the database holds data. */
  force: boolean;
  /** WATCHBILL_HOME, where the copy of a PostgreSQL database goes. */
  home: string;
  saveCopy(replaced: Contents, path: string): Promise<unknown>;
}

export interface Replaced {
  /** Where what it held is now. Null if it held no data. */
  safetyCopy: string | null;
  /** Those that came after the contents' own. */
  migrationsApplied: string[];
  /** Values in which a character that this dialect cannot store became U+FFFD. */
  valuesAltered: number;
}
