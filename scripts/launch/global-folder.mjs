import { copyFileSync, existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { fail, ROOT, runNpm } from "./run.mjs";

const MANIFESTS = ["package.json", "package-lock.json"];

/**
 * For `npm install --global GIT_URL`, npm runs `npm install` in a temporary clone, and passes --global on by mistake.
 * That replaces the folder being filled, dependencies and all, with a link to the clone, which npm then deletes and
 * reports success. This puts the folder and its dependencies back, for npm to unpack the package into.
 */
export function mendGlobalFolder() {
  const { npm_config_global_prefix: prefix } = process.env;
  if (!prefix || !basename(ROOT).startsWith("git-clone")) return;
  const folder = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", "watchbill");
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink() || !leadsHere(folder)) return;

  unlinkSync(folder);
  mkdirSync(folder);
  for (const name of MANIFESTS) copyFileSync(join(ROOT, name), join(folder, name));
  // npm runs the driver's install script itself, afterwards.
  if (
    !runNpm([
      "ci",
      "--global=false",
      "--prefix",
      folder,
      "--omit=dev",
      "--ignore-scripts",
      "--loglevel=error",
    ])
  )
    fail(`npm could not install the SQLite driver in ${folder}; its output above says why.`);
  for (const name of MANIFESTS) unlinkSync(join(folder, name));
}

/**
 * @param {string} link
 * @returns {boolean}
 */
function leadsHere(link) {
  return existsSync(link) && realpathSync(link) === realpathSync(ROOT);
}
