import { createHash } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import { text } from "node:stream/consumers";
import { isWatchbillError, messageOf, WatchbillError } from "@/lib/core/errors";
import { oneLine } from "@/lib/core/text";
import { readMigrations } from "@/lib/db/migrations";
import type { Cell, Piece, Table } from "@/lib/db/transfer/types";
import {
  FORMAT_VERSION,
  type Header,
  headerSchema,
  isRowOf,
  labelSchema,
  type RowCounts,
  tableSchema,
  totalRows,
  trailerSchema,
} from "./format";
import { linesOf } from "./lines";

const PIECE_SIZE = 1024 * 1024;
const SQLITE_MAGIC = "SQLite format 3\0";

function refusal(path: string, what: string, cause?: unknown): WatchbillError {
  return new WatchbillError("invalid_input", `${path} ${what} Nothing was changed.`, { cause });
}

function unreadable(path: string, cause: unknown): unknown {
  const { name, code, syscall } = cause as NodeJS.ErrnoException;
  if (isWatchbillError(cause) || name === "AbortError") return cause;
  if (code === "ENOENT") return refusal(path, "does not exist.", cause);
  if (syscall) return refusal(path, `cannot be read: ${messageOf(cause)}.`, cause);
  if (code === "Z_BUF_ERROR")
    return refusal(path, "is cut short. Copy it again, or use another backup.", cause);
  const why = name === "SyntaxError" || name === "ZodError" ? "a line cannot be read" : messageOf(cause);
  return refusal(path, `is damaged: ${why}. Copy it again, or use another backup.`, cause);
}

async function firstLine(path: string): Promise<unknown> {
  try {
    // A pipe could not be read a second time.
    if (!statSync(path).isFile())
      throw refusal(path, "is a folder, a pipe or a device. Name a backup's file.");
    for await (const line of linesOf(path)) return JSON.parse(line);
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw unreadable(path, error);
  }
  return null;
}

/** A safety copy of SQLite, or the database itself, is easily taken for a backup. */
async function whatElse(path: string): Promise<string> {
  const start = await text(createReadStream(path, { end: SQLITE_MAGIC.length - 1 }));
  return start === SQLITE_MAGIC
    ? "is a SQLite database, not a backup. To make a backup of it, run `watchbill backup` with WATCHBILL_DATABASE_URL set to file: and its path."
    : "is not a file that `watchbill backup` wrote.";
}

/** Refuses another program's file, and one from a later Watchbill. */
export async function readHeader(path: string): Promise<Header> {
  const first = await firstLine(path);
  const label = labelSchema.safeParse(first).data;
  if (!label) throw refusal(path, await whatElse(path));
  const newer = (what: string): WatchbillError =>
    refusal(path, `was made by a newer Watchbill (${oneLine(what)}). Upgrade Watchbill.`);
  if (label.version > FORMAT_VERSION) throw newer(`format ${label.version}`);
  const { data: header, error } = headerSchema.safeParse(first);
  if (!header) throw unreadable(path, error);
  const known = readMigrations(header.dialect);
  const unknown = header.migrations.find((name, index) => known[index]?.name !== name);
  if (unknown !== undefined) throw newer(`migration ${unknown}`);
  return header;
}

async function* parsePieces(lines: AsyncGenerator<string>, counts: RowCounts): AsyncGenerator<Piece> {
  const hash = createHash("sha256").update(`${(await lines.next()).value}\n`);
  let table: Table | undefined;
  let rows: Cell[][] = [];
  let size = 0;
  let ended = false;
  for await (const line of lines) {
    if (ended) throw new Error("it goes on after its end");
    const value = JSON.parse(line);
    if (table && (size >= PIECE_SIZE || !Array.isArray(value))) {
      counts[table.name] = (counts[table.name] ?? 0) + rows.length;
      yield { table, rows };
      [rows, size] = [[], 0];
    }
    if (Array.isArray(value)) {
      if (!table || !isRowOf(table.columns, value)) throw new Error("a row does not fit its table");
      rows.push(value);
      size += line.length;
    } else if (value?.sha256 === undefined) {
      const { table: name, columns, lastId } = tableSchema.parse(value);
      table = { name, columns, lastId };
    } else {
      const trailer = trailerSchema.parse(value);
      ended = trailer.sha256 === hash.copy().digest("hex") && trailer.rows === totalRows(counts);
      if (!ended) throw new Error("its checksum does not match");
    }
    hash.update(line).update("\n");
  }
  if (!ended) throw new Error("its end is missing");
}

/** Ends without an error only if the whole file is sound. It adds each table's rows to `counts`. */
export async function* readPieces(
  path: string,
  signal?: AbortSignal,
  counts: RowCounts = {},
): AsyncGenerator<Piece> {
  try {
    yield* parsePieces(linesOf(path, signal), counts);
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Reads it to the end. */
export async function verifyBackup(path: string, signal?: AbortSignal): Promise<RowCounts> {
  const counts: RowCounts = {};
  for await (const _piece of readPieces(path, signal, counts));
  return counts;
}
