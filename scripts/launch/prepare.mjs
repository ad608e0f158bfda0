import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fingerprint } from "./fingerprint.mjs";
import { install, installSqliteDriver } from "./install.mjs";
import { nodeObjection } from "./node-version.mjs";
import { fail, ROOT, runTool, say } from "./run.mjs";

/** @typedef {{name: string, doing: string, inputs: string[], output: string, make(): boolean}} Step */

const MANIFESTS = ["package.json", "package-lock.json", "tsconfig.json"];

/** @type {Step} */
export const CLIENT = {
  name: "Database client",
  doing: "generating",
  inputs: ["prisma/schema", "scripts/generate-client.ts", "scripts/prisma-schema.ts"],
  output: "lib/db/generated",
  make: () => runTool("tsx", ["scripts/generate-client.ts"]),
};

/** @type {Step} */
export const COMMAND = {
  name: "Command line",
  doing: "building",
  // It takes in the built pages.
  inputs: ["cli", "lib", "scripts", ".next/BUILD_ID"],
  output: "dist",
  make: () => runTool("tsx", ["scripts/build-cli.ts"]),
};

/** @type {Step} */
const PAGES = {
  name: "Pages",
  doing: "building (about a minute)",
  inputs: ["app", "components", "lib", "public", "next.config.ts", "postcss.config.mjs"],
  output: ".next",
  make: () => runTool("next", ["build"], { NODE_ENV: "production" }),
};

/** @param {Step} step */
function refresh({ name, doing, inputs, output, make }) {
  // Kept inside the output, so that deleting the output forgets it too.
  const stamp = join(ROOT, output, ".fingerprint");
  const wanted = fingerprint(ROOT, [...MANIFESTS, ...inputs]);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return say(`${name}: up to date`);
  say(`${name}: ${doing}`);
  rmSync(stamp, { force: true });
  if (!make()) fail(`${name}: failed; the output above says why.`);
  writeFileSync(stamp, wanted);
}

/**
 * Installs the dependencies and takes each step whose inputs have changed.
 * @param {Step[]} [steps]
 * @param {boolean} [withDriver] Packing needs no SQLite driver.
 */
export async function prepare(steps = [CLIENT, PAGES, COMMAND], withDriver = true) {
  const objection = nodeObjection(process.versions.node);
  if (objection) fail(objection);
  install();
  const driver = withDriver && installSqliteDriver();
  for (const step of steps) refresh(step);
  await driver;
}
