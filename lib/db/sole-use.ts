import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { messageOf, WatchbillError } from "@/lib/core/errors";
import { oneLine } from "@/lib/core/text";
import { describeLocation, type Location } from "./location";

/** Held until it is released or the process ends, however it ends. */
export interface SoleUse {
  release(): void;
}

/**
 * Never opens a file that exists: closing any descriptor of a file drops every POSIX lock that this process
 * holds on it, SQLite's too.
 */
export function createPrivately(file: string): void {
  if (existsSync(file)) return;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  closeSync(openSync(file, "a", 0o600));
}

/** The note only names the holder. A full disk may refuse it, and the lock holds all the same. */
function leaveNote(path: string, holder: string): void {
  try {
    writeFileSync(path, `${holder} (process ${process.pid})\n`, { mode: 0o600 });
  } catch {}
}

function readNote(path: string): string {
  return (existsSync(path) && oneLine(readFileSync(path, "utf8")).trim()) || "another Watchbill";
}

/**
 * Keeps a second server, or a restore, off a SQLite file. Other commands do not ask, and PostgreSQL may be shared.
 * The lock is the operating system's, by a transaction left open on an empty database beside the real file.
 * `holder` follows "in use by", and `remedy` ends the refusal.
 */
export async function claimSoleUse(location: Location, holder: string, remedy: string): Promise<SoleUse> {
  if (location.dialect !== "sqlite") return { release() {} };
  const { default: Database } = await import("better-sqlite3");
  let lock: InstanceType<typeof Database> | undefined;
  let note = "";
  try {
    createPrivately(location.file);
    const real = realpathSync(location.file);
    note = `${real}.holder`;
    createPrivately(`${real}.lock`);
    lock = new Database(`${real}.lock`, { timeout: 0 });
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
  } catch (cause) {
    lock?.close();
    const where = describeLocation(location);
    if ((cause as { code?: string }).code === "SQLITE_BUSY") {
      throw new WatchbillError("conflict", `${where} is in use by ${readNote(note)}. ${remedy}`, { cause });
    }
    const message = `Cannot open ${where}: ${messageOf(cause)}. Check WATCHBILL_DATABASE_URL and WATCHBILL_HOME.`;
    throw new WatchbillError("unavailable", message, { cause });
  }
  leaveNote(note, holder);
  return {
    release() {
      if (!lock.open) return;
      rmSync(note, { force: true });
      lock.close();
    },
  };
}
