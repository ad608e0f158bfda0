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

export interface Store {
  dialect: Dialect;
  read: Reader;
  /**
   * The only way to write. Transactions run one at a time across all processes, so what is read inside
   * one still holds at its end. Keep it short, and await nothing inside but `tx`.
   */
  write<T>(work: (tx: Tx) => Promise<T>): Promise<T>;
  /** Leaves nothing of deleted rows in SQLite's files. Writes wait meanwhile. PostgreSQL's files are its own affair. */
  eraseDeleted(): Promise<void>;
  close(): Promise<void>;
}
