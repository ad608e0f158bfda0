import { spawn, spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** @typedef {Record<string, string | undefined>} Settings */

/** @param {string} text */
export function say(text) {
  console.log(`[watchbill] ${text}`);
}

/**
 * @param {string} problem
 * @returns {never}
 */
export function fail(problem) {
  console.error(`[watchbill] ${problem}`);
  process.exit(1);
}

/**
 * Runs a program in the checkout, on this terminal, and says whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 * @param {Settings} [settings] Added to the environment. Undefined takes a variable out.
 * @returns {boolean}
 */
export function run(program, args, settings = {}) {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1", ...settings };
  const { status, error } = spawnSync(program, args, { cwd: ROOT, env, stdio: "inherit" });
  if (error) console.error(error.message);
  return status === 0;
}

const TOOLS = {
  next: "next/dist/bin/next",
  playwright: "@playwright/test/cli.js",
  tsx: "tsx/dist/cli.mjs",
  vitest: "vitest/vitest.mjs",
};

/**
 * @param {keyof typeof TOOLS} tool
 * @returns {string}
 */
export function toolPath(tool) {
  return join(ROOT, "node_modules", TOOLS[tool]);
}

/**
 * @param {keyof typeof TOOLS} tool
 * @param {string[]} args
 * @param {Settings} [settings]
 * @returns {boolean}
 */
export function runTool(tool, args, settings) {
  return run(process.execPath, [toolPath(tool), ...args], settings);
}

/**
 * Through Node when it can be, since Windows starts npm's own launcher only from a shell.
 * @param {string[]} args
 * @returns {[string, string[]]}
 */
function npmCommand(args) {
  const cli = process.env.npm_execpath;
  return cli?.endsWith("npm-cli.js") ? [process.execPath, [cli, ...args]] : ["npm", args];
}

/**
 * @param {string[]} args
 * @returns {boolean}
 */
export function runNpm(args) {
  return run(...npmCommand(args));
}

/**
 * The same in the background. It never rejects.
 * @param {string[]} args
 * @param {Settings} settings
 * @returns {Promise<unknown>}
 */
export function startNpm(args, settings) {
  const child = spawn(...npmCommand(args), {
    cwd: ROOT,
    env: { ...process.env, ...settings },
    stdio: "inherit",
  });
  process.once("exit", () => child.kill());
  return new Promise((resolve) => child.once("exit", resolve).once("error", resolve));
}
