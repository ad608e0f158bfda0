import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { asSystem, type Env } from "@/lib/core/context";
import { isWatchbillError, messageOf, WatchbillError } from "@/lib/core/errors";
import { watchbillHome } from "@/lib/core/home";
import { log } from "@/lib/core/log";
import { openRuntime } from "@/lib/core/open-runtime";
import { fileStamp } from "@/lib/core/time";
import { describeLocation, type Location, locateDatabase } from "@/lib/db/location";
import { readMigrations } from "@/lib/db/migrations";
import { openSnapshot } from "@/lib/db/transfer";
import { FORMAT_VERSION, totalRows } from "./format";
import { noteBackup } from "./last";
import { alreadyThere, type Written, writeBackup } from "./write";

export interface BackupOptions {
  /** A file, or a folder in which one is named by the time. By default the working folder. */
  target?: string;
  force?: boolean;
  signal?: AbortSignal;
}

export interface BackupReport extends Written {
  file: string;
  database: string;
  formatVersion: number;
  /** The last one that the database has had. */
  migration: string;
  rows: number;
}

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

function chooseFile(location: Location, { target = ".", force }: BackupOptions): string {
  // Whoever pipes the output on would otherwise keep the report, and take it for the backup.
  if (target === "-")
    throw new WatchbillError(
      "invalid_input",
      "A backup cannot go to standard output. Name a file or a folder.",
    );
  const namesFolder = /[/\\]$/.test(target) || isFolder(target);
  const file = resolve(namesFolder ? join(target, `watchbill-${fileStamp(new Date())}.jsonl.gz`) : target);
  if (!isFolder(dirname(file))) throw new WatchbillError("not_found", `There is no folder ${dirname(file)}.`);
  if (!existsSync(file)) return file;
  const own = location.dialect === "sqlite" && existsSync(location.file) ? realpathSync(location.file) : null;
  if (own && [own, `${own}-wal`, `${own}-shm`].includes(realpathSync(file))) {
    throw new WatchbillError("invalid_input", `${file} is the database itself. Name another file.`);
  }
  if (!statSync(file).isFile())
    throw new WatchbillError("invalid_input", `${file} is not a plain file. Name one.`);
  if (!force) throw alreadyThere(file);
  return file;
}

async function note(env: Env, { createdAt: at, file, bytes, rows }: BackupReport): Promise<void> {
  const { runtime } = await openRuntime(env);
  const backup = { at, host: runtime.host, file, bytes, rows };
  await noteBackup(asSystem(runtime, "command line"), "data.backup", backup).finally(runtime.store.close);
}

export async function backUp(env: Env, options: BackupOptions = {}): Promise<BackupReport> {
  const home = watchbillHome(env);
  const location = locateDatabase(env.WATCHBILL_DATABASE_URL, home);
  const { dialect } = location;
  const database = describeLocation(location);
  const file = chooseFile(location, options);
  const failed = (cause: unknown): never => {
    if (isWatchbillError(cause)) throw cause;
    const message = `Cannot back up ${database} to ${file}: ${messageOf(cause)}. No backup was written.`;
    throw new WatchbillError("unavailable", message, { cause });
  };
  const snapshot = await openSnapshot(location).catch(failed);
  const written = await writeBackup(snapshot, file, {
    dialect,
    home,
    overwrite: options.force,
    signal: options.signal,
  })
    .finally(snapshot.close)
    .catch(failed);
  const migration = snapshot.migrations.at(-1) ?? "";
  const report = {
    file,
    database,
    formatVersion: FORMAT_VERSION,
    migration,
    rows: totalRows(written.tables),
    ...written,
  };
  // Opening an older database would migrate it, perhaps under the older server that is running on it.
  if (migration === readMigrations(dialect).at(-1)?.name) {
    await note(env, report).catch((error: unknown) =>
      log.warn({ err: error }, "The backup is whole, but could not be noted for the Operations page."),
    );
  }
  return report;
}
