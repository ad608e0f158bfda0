import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fail, ROOT, runNpm, say, startNpm } from "./run.mjs";

/**
 * @param {string} file
 * @returns {Record<string, {version?: string, optional?: boolean}>}
 */
function packagesIn(file) {
  return JSON.parse(readFileSync(file, "utf8")).packages;
}

/**
 * Goes by npm's own record, which it writes last, so an install made by hand counts and a broken one does not.
 * @param {string} root
 * @returns {boolean}
 */
export function isInstalled(root) {
  const record = join(root, "node_modules", ".package-lock.json");
  if (!existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(join(root, "package-lock.json"))).every(([path, { version, optional }]) =>
    installed[path]
      ? installed[path].version === version && existsSync(join(root, path))
      : path === "" || optional,
  );
}

/** @returns {boolean} */
function sqliteLoads() {
  const probe = 'new (require("better-sqlite3"))(":memory:")';
  return spawnSync(process.execPath, ["-e", probe], { cwd: ROOT }).status === 0;
}

export function install() {
  if (isInstalled(ROOT)) {
    say("Dependencies: up to date");
  } else {
    say("Dependencies: installing");
    // An update leaves the compiled SQLite driver in place, which `npm ci` would not.
    const update = existsSync(join(ROOT, "node_modules", ".package-lock.json"));
    // Without install scripts, nothing tries to download Prisma's engine.
    const flags = ["--include=dev", "--include=optional", "--ignore-scripts", "--loglevel=error"];
    // `npm install --global GIT_URL` and `npm pack --dry-run` pass their flags on to the build.
    const here = ["--global=false", "--dry-run=false"];
    if (!runNpm([...(update ? ["install", "--no-save"] : ["ci"]), ...flags, ...here])) {
      fail(
        "npm could not install the dependencies; its output above says why. Run the command again to retry.",
      );
    }
  }
}

/** Goes on beside whatever the caller does next, since compiling it keeps only one core busy. */
export async function installSqliteDriver() {
  if (sqliteLoads()) return;
  say("SQLite driver: installing (about two minutes if it has to be compiled)");
  await startNpm(["rebuild", "better-sqlite3", "--loglevel=error"], { JOBS: "max" });
  if (sqliteLoads()) return;
  fail(
    "The SQLite driver could not be installed. Where its prebuilt binary cannot be downloaded, it needs python3, make and a C++ compiler. npm's ignore-scripts setting must be off.",
  );
}
