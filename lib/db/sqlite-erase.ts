import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { WatchbillError } from "@/lib/core/errors";
import { PACKAGE_ROOT } from "@/lib/core/package-root";

/**
 * FTS5 keeps deleted words until it rewrites their segment, free pages keep their bytes until VACUUM, and the
 * log keeps old pages until it is truncated.
 */
const PROGRAM = `
  const database = new (require("better-sqlite3"))(process.argv[1], { timeout: 60000, fileMustExist: true });
  const indexes = database.prepare("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL TABLE % fts5%'");
  for (const name of indexes.pluck().all()) database.exec(\`INSERT INTO "\${name}" ("\${name}") VALUES ('optimize')\`);
  database.exec("VACUUM");
  for (let tries = 1; database.pragma("wal_checkpoint(TRUNCATE)")[0].busy; tries++) {
    if (tries === 5) throw new Error("another program keeps the database open for reading");
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
  }
  database.close();
`;

/** In a process of its own: the driver blocks its thread, and this one has requests to answer. */
export async function eraseDeleted(file: string): Promise<void> {
  await promisify(execFile)(process.execPath, ["-e", PROGRAM, file], { cwd: PACKAGE_ROOT }).catch(
    (cause: { stderr?: string }) => {
      const why = /^\w*Error: (.*)$/m.exec(cause.stderr ?? "")?.[1] ?? "it was stopped";
      const message = `The rows are gone, but the database file could not be rewritten: ${why}. Run the purge again.`;
      throw new WatchbillError("unavailable", message, { cause });
    },
  );
}
