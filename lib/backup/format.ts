import { z } from "zod";
import { type Cell, COLUMN_TYPES, type ColumnType } from "@/lib/db/transfer/types";

// The lines of a backup, as docs/backup.md describes them. A change that an earlier reader would misread needs a new version.
export const FORMAT = "watchbill-backup";
export const FORMAT_VERSION = 1;

/** What every version's first line has. */
export const labelSchema = z.object({ format: z.literal(FORMAT), version: z.int().min(1) });

export const headerSchema = labelSchema.extend({
  watchbill: z.string(),
  createdAt: z.iso.datetime(),
  dialect: z.enum(["sqlite", "postgres"]),
  /** The name under which the machine that made it reports. */
  host: z.string().nullable(),
  migrations: z.array(z.string()).min(1),
});
export type Header = z.infer<typeof headerSchema>;

export const tableSchema = z.object({
  table: z.string(),
  columns: z.array(z.object({ name: z.string(), type: z.enum(COLUMN_TYPES) })),
  lastId: z.int().nullable(),
});

export const trailerSchema = z.object({ rows: z.int(), sha256: z.string() });

/** Rows by table. */
export type RowCounts = Record<string, number>;

export function totalRows(counts: RowCounts): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

const isText = (value: unknown): value is string => typeof value === "string";

const FITS: Record<ColumnType, (value: unknown) => boolean> = {
  text: isText,
  integer: (value) => typeof value === "number" || (isText(value) && /^-?\d{1,19}$/.test(value)),
  real: (value) => typeof value === "number",
  boolean: (value) => typeof value === "boolean",
  time: (value) => isText(value) && value.endsWith("Z") && !Number.isNaN(Date.parse(value)),
  json: isText,
  bytes: isText,
};

export function isRowOf(columns: readonly { type: ColumnType }[], row: unknown[]): row is Cell[] {
  return (
    row.length === columns.length && columns.every(({ type }, at) => row[at] === null || FITS[type](row[at]))
  );
}
