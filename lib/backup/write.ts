import { createHash } from "node:crypto";
import { createWriteStream, existsSync, readFileSync } from "node:fs";
import { link, rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { WatchbillError } from "@/lib/core/errors";
import { VERSION } from "@/lib/core/version";
import type { Contents } from "@/lib/db/transfer/types";
import type { Dialect } from "@/lib/db/types";
import { FORMAT, FORMAT_VERSION, type Header, type RowCounts, totalRows } from "./format";

/** Most of a store is compressed already, so more effort gains little. */
const LEVEL = 3;

interface Writing {
  dialect: Dialect;
  /** WATCHBILL_HOME. */
  home: string;
  overwrite?: boolean;
  signal?: AbortSignal;
}

export interface Written {
  createdAt: string;
  bytes: number;
  tables: RowCounts;
}

async function* textOf(header: Header, { pieces }: Contents, counts: RowCounts): AsyncGenerator<string> {
  const hash = createHash("sha256");
  const lines = (values: readonly unknown[]): string => {
    const text = values.map((value) => `${JSON.stringify(value)}\n`).join("");
    hash.update(text);
    return text;
  };
  yield lines([header]);
  for await (const { table, rows } of pieces) {
    const { name, columns, lastId } = table;
    if (!(name in counts)) yield lines([{ table: name, columns, lastId }]);
    counts[name] = (counts[name] ?? 0) + rows.length;
    yield lines(rows);
  }
  yield `${JSON.stringify({ rows: totalRows(counts), sha256: hash.digest("hex") })}\n`;
}

export function alreadyThere(path: string): WatchbillError {
  return new WatchbillError(
    "conflict",
    `${path} already exists. Name another file, or add --force to replace it.`,
  );
}

/** A link fails where a file has appeared meanwhile, but not every file system has links. */
async function nameWithoutReplacing(draft: string, path: string): Promise<void> {
  await link(draft, path).catch(() =>
    existsSync(path) ? Promise.reject(alreadyThere(path)) : rename(draft, path),
  );
}

function hostOf(home: string): string | null {
  const path = join(home, "host");
  return existsSync(path) ? readFileSync(path, "utf8").trim() : null;
}

/** The file gets its name only once it is whole and on the disk. */
export async function writeBackup(contents: Contents, path: string, writing: Writing): Promise<Written> {
  const { dialect, home, overwrite, signal } = writing;
  const createdAt = new Date().toISOString();
  const header: Header = {
    format: FORMAT,
    version: FORMAT_VERSION,
    watchbill: VERSION,
    createdAt,
    dialect,
    host: hostOf(home),
    migrations: contents.migrations,
  };
  const tables: RowCounts = {};
  const draft = `${path}.${process.pid}.partial`;
  try {
    const file = createWriteStream(draft, { flags: "wx", mode: 0o600, flush: true });
    await pipeline(textOf(header, contents, tables), createGzip({ level: LEVEL }), file, { signal });
    await (overwrite ? rename(draft, path) : nameWithoutReplacing(draft, path));
  } finally {
    await rm(draft, { force: true });
  }
  return { createdAt, bytes: (await stat(path)).size, tables };
}
