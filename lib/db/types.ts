import type { Prisma } from "./generated/sqlite/client";

export type * from "./generated/sqlite/client";

export type Dialect = "sqlite" | "postgres";

/** The two generated clients have the same shape, so SQLite's types stand for both. */
export type Tx = Prisma.TransactionClient;

type ReadMethod = `find${string}` | "count" | "aggregate" | "groupBy";

/** A client without its writing methods. A `Tx` will do wherever one is asked for. */
export type Reader = {
  [Model in Uncapitalize<Prisma.ModelName>]: Pick<Tx[Model], Extract<keyof Tx[Model], ReadMethod>>;
} & Pick<Tx, "$queryRaw" | "$queryRawUnsafe">;

/** The servers on one database. Exactly one leads, for as long as it keeps calling the roll. */
export interface Roll {
  leading: boolean;
  others: { id: number; badge: number }[];
}

export interface Attendance {
  /** Makes this server present, again if it was lost, and takes the lead if that is wanted and free. */
  callRoll(wouldLead: boolean): Promise<Roll>;
  leave(): void;
}

/** In bytes on the disk. */
export interface StoreSize {
  total(): Promise<number>;
  /** Each with its indexes. On SQLite this reads the whole file. */
  byTable(): Promise<Record<string, number>>;
}

export interface Store {
  dialect: Dialect;
  size: StoreSize;
  read: Reader;
  /**
   * The only way to write. Transactions run one at a time across all processes, so what is read inside
   * one still holds at its end. Keep it short, and await nothing inside but `tx`.
   */
  write<T>(work: (tx: Tx) => Promise<T>): Promise<T>;
  /** Rings after writes, by any process, and at times for nothing. Returns the function that stops it. */
  listen(ring: () => void): () => void;
  /** For a server on PostgreSQL, which may have replicas. The others see its `badge`, a positive 31-bit number. */
  attend?(badge: number, onLost: () => void): Attendance;
  /** Leaves nothing of deleted rows in SQLite's files. Writes wait meanwhile. PostgreSQL's files are its own affair. */
  eraseDeleted(): Promise<void>;
  close(): Promise<void>;
}
