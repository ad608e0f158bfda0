import { statSync } from "node:fs";
import { resolve } from "node:path";
import { asSystem, type Env } from "@/lib/core/context";
import { isWatchbillError, messageOf, WatchbillError } from "@/lib/core/errors";
import { watchbillHome } from "@/lib/core/home";
import { openRuntime } from "@/lib/core/open-runtime";
import { describeLocation, locateDatabase } from "@/lib/db/location";
import { replaceDatabase } from "@/lib/db/transfer";
import type { Replaced } from "@/lib/db/transfer/types";
import { indexBacklog } from "@/lib/search/index/backlog";
import { type Header, type RowCounts, totalRows } from "./format";
import { noteBackup } from "./last";
import { readHeader, readPieces, verifyBackup } from "./read";
import { strandedCredentials } from "./stranded";
import { writeBackup } from "./write";

export interface RestoreOptions {
  force?: boolean;
  signal?: AbortSignal;
  /** Every row is in, and only the search index is left to draw. */
  onIndexing?(): void;
}

interface Settled {
  /** Stored credentials that were sealed under another secret. */
  enterAgain: string[];
  /** The machine that made the backup, if it has seats and this one goes by another name. */
  formerHost: string | null;
}

export interface RestoreReport extends Replaced, Settled {
  file: string;
  database: string;
  /** When the backup was made. */
  createdAt: string;
  rows: number;
  tables: RowCounts;
}

async function settleIn(
  env: Env,
  { createdAt: at, host }: Header,
  source: { file: string; bytes: number; rows: number },
  options: RestoreOptions,
): Promise<Settled> {
  const { runtime } = await openRuntime(env);
  try {
    const backup = { at, host: runtime.host, ...source };
    await noteBackup(asSystem(runtime, "command line"), "data.restore", backup);
    options.onIndexing?.();
    await indexBacklog({ ...runtime, signal: options.signal }).catch((error: unknown) => {
      if (!options.signal?.aborted) throw error;
    });
    const leftSeats =
      host !== null &&
      host !== runtime.host &&
      (await runtime.store.read.seat.count({ where: { host } })) > 0;
    return { enterAgain: await strandedCredentials(runtime), formerHost: leftSeats ? host : null };
  } finally {
    await runtime.store.close();
  }
}

export async function restore(env: Env, given: string, options: RestoreOptions = {}): Promise<RestoreReport> {
  const { force = false, signal } = options;
  const file = resolve(given);
  const home = watchbillHome(env);
  const location = locateDatabase(env.WATCHBILL_DATABASE_URL, home);
  const database = describeLocation(location);
  const failed = (cause: unknown): never => {
    if (isWatchbillError(cause)) throw cause;
    throw new WatchbillError(
      "unavailable",
      `Cannot restore into ${database}: ${messageOf(cause)}. Nothing was changed.`,
      { cause },
    );
  };
  const header = await readHeader(file);
  const tables = await verifyBackup(file, signal).catch(failed);
  const rows = totalRows(tables);
  // Measured now: if it is the oldest safety copy, the new one takes its place.
  const source = { file, bytes: statSync(file).size, rows };
  const replaced = await replaceDatabase(location, {
    contents: { migrations: header.migrations, pieces: readPieces(file, signal) },
    force,
    home,
    saveCopy: (contents, path) => writeBackup(contents, path, { dialect: location.dialect, home, signal }),
  }).catch(failed);
  const settled = await settleIn(env, header, source, options).catch((cause: unknown) => {
    const message = `Every row was restored, but the search index was not finished: ${messageOf(cause)}. The server finishes it when it starts.`;
    throw new WatchbillError("unavailable", message, { cause });
  });
  return { file, database, createdAt: header.createdAt, rows, ...replaced, ...settled, tables };
}
