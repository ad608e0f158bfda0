import { execFile, execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { freePort } from "./ports";

const VERSIONS = "/usr/lib/postgresql";
const BIN = (existsSync(VERSIONS) ? readdirSync(VERSIONS) : [])
  .sort((a, b) => Number(b) - Number(a))
  .map((version) => join(VERSIONS, version, "bin"))
  .find((bin) => existsSync(join(bin, "initdb")));

/** For `test.skipIf(!canStartCluster)`: PostgreSQL's programs are where Debian puts them. */
export const canStartCluster = BIN !== undefined;

/** PostgreSQL refuses to run as root. */
function databaseUser() {
  if (process.getuid?.() !== 0) return null;
  const id = (flag: string) => Number(execFileSync("id", [flag, "postgres"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/** A PostgreSQL server of the test's own, with one empty database at `url`. Call `remove` when done. */
export async function startCluster() {
  // In /tmp, since the database's user may be unable to enter the caller's TMPDIR.
  const folder = mkdtempSync("/tmp/watchbill-cluster-");
  const user = databaseUser();
  const password = randomUUID();
  writeFileSync(join(folder, "password"), password);
  if (user) for (const path of [folder, join(folder, "password")]) chownSync(path, user.uid, user.gid);
  const run = (program: string, args: string) =>
    promisify(execFile)(join(BIN!, program), ["--pgdata", "data", ...args.split(" ")], {
      cwd: folder,
      ...user,
    });

  const port = await freePort();
  await run("initdb", "-U postgres --pwfile password --auth password -E UTF8 --locale C.UTF-8 --no-sync");
  const settings = `listen_addresses = '127.0.0.1'\nport = ${port}\nunix_socket_directories = ''\nfsync = off\n`;
  writeFileSync(join(folder, "data", "postgresql.conf"), settings, { flag: "a" });

  const start = async () => void (await run("pg_ctl", "--wait --timeout 120 --log log start"));
  /** "immediate" is a crash: connections break without a word, and the next start recovers. */
  const stop = async (mode: "fast" | "immediate" = "fast") =>
    void (await run("pg_ctl", `--wait --mode ${mode} stop`));
  await start();
  return {
    url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`,
    start,
    stop,
    restart: (mode?: "fast" | "immediate") => stop(mode).then(start),
    async remove() {
      await stop("immediate").catch(() => {});
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export type Cluster = Awaited<ReturnType<typeof startCluster>>;
