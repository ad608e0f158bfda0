import { execFileSync, spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { fail, ROOT, say } from "../launch/run.mjs";

/** @typedef {import("../launch/run.mjs").Settings} Settings */
/** @typedef {{folder: string, run(program: string, args: string[], cwd?: string): string}} Trial */
/** @typedef {{program: string, tarball?: string}} Installed */

const GIT_URL = `git+${pathToFileURL(join(ROOT, ".git"))}`;
const QUIETLY = ["--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"];

/**
 * @param {Trial} trial
 * @param {string} what
 * @returns {Installed}
 */
function installGlobally({ folder, run }, what) {
  const prefix = join(folder, "my programs");
  run("npm", ["install", "--global", "--prefix", prefix, what, ...QUIETLY]);
  return { program: join(prefix, "bin", "watchbill") };
}

/**
 * @param {Trial} trial
 * @param {string} checkout
 * @returns {Installed}
 */
function packAndInstall(trial, checkout) {
  const name = trial.run("npm", ["pack", "--pack-destination", trial.folder, "--loglevel=error"], checkout);
  const tarball = join(trial.folder, name.trim().split("\n").at(-1) ?? "");
  return { ...installGlobally(trial, tarball), tarball };
}

/**
 * The ways to install. All but the first take what is committed.
 * @type {Record<string, (trial: Trial) => Installed>}
 */
export const SOURCES = {
  tarball: (trial) => packAndInstall(trial, ROOT),
  clone(trial) {
    trial.run("git", ["clone", "--quiet", ROOT, "clone"]);
    const installed = packAndInstall(trial, join(trial.folder, "clone"));
    rmSync(join(trial.folder, "clone"), { recursive: true });
    return installed;
  },
  git: (trial) => installGlobally(trial, GIT_URL),
  "git-dependency"({ folder, run }) {
    const project = join(folder, "my project");
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), "{}");
    run("npm", ["install", GIT_URL, ...QUIETLY], project);
    return { program: join(project, "node_modules", ".bin", "watchbill") };
  },
};

/**
 * Offers the checkout's SQLite driver to the driver's installer, which takes it if the Node version fits.
 * That saves a download, or minutes of compiling.
 * @param {string} folder
 * @returns {string}
 */
function offerDriver(folder) {
  const driver = join(ROOT, "node_modules", "better-sqlite3");
  const { version } = JSON.parse(readFileSync(join(driver, "package.json"), "utf8"));
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
  execFileSync("tar", ["-czf", join(folder, name), "-C", driver, "build/Release/better_sqlite3.node"]);
  return folder;
}

/** Of what `npm run` adds, only these are kept: they say where packages come from. The rest leads back to the checkout. */
const KEPT = /^npm_config_(?:userconfig|cache|registry|better_sqlite3_local_prebuilds|build_from_source)$/;

/**
 * @param {string} node
 * @param {string} folder
 * @returns {NodeJS.ProcessEnv}
 */
function environmentFor(node, folder) {
  const env = { ...process.env };
  for (const name of Object.keys(env))
    if (/^npm_|^NODE$|^INIT_CWD$/.test(name) && !KEPT.test(name)) delete env[name];
  const path = (env.PATH ?? "").split(delimiter).filter((each) => !each.includes("node_modules"));
  env.PATH = [dirname(node), ...path].join(delimiter);
  env.npm_config_better_sqlite3_local_prebuilds ??= offerDriver(folder);
  // Compiling then downloads no headers.
  const nodeHome = dirname(dirname(realpathSync(node)));
  if (existsSync(join(nodeHome, "include", "node"))) env.npm_config_nodedir = nodeHome;
  return env;
}

/**
 * Installs Watchbill in a scratch folder as a user would, with that Node and the npm beside it.
 * @param {string} source
 * @param {string} node
 * @param {Settings} settings
 * @returns {{name: string, installed: Settings | null, remove(): void}} `installed` tells the tests where it is.
 */
export function installFrom(source, node, settings) {
  const version = spawnSync(node, ["--version"], { encoding: "utf8" }).stdout?.trim();
  if (!version) fail(`${node} is not a Node that runs here.`);
  const name = `From ${source}, on Node ${version}`;
  say(`${name}: installing`);

  const folder = realpathSync(mkdtempSync(join(tmpdir(), "watchbill-package-")));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  const env = Object.assign(environmentFor(node, folder), settings);
  /** @type {Trial["run"]} */
  const run = (program, args, cwd = folder) =>
    execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

  try {
    const { program, tarball } = SOURCES[source]?.({ folder, run }) ?? {};
    const installed = {
      WATCHBILL_TEST_PROGRAM: program,
      WATCHBILL_TEST_TARBALL: tarball,
      WATCHBILL_TEST_NODE: node,
    };
    return { name, installed, remove };
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    return { name, installed: null, remove };
  }
}
