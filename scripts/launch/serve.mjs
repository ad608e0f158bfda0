import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "./run.mjs";

/**
 * Becomes `watchbill serve`, in this process, so that signals reach the server itself.
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function serve(args) {
  const cli = join(ROOT, "dist", "cli", "watchbill.mjs");
  // npm moves to the checkout, but a relative path means what it meant where it was typed.
  process.chdir(process.env.INIT_CWD ?? ".");
  process.argv = [process.execPath, cli, "serve", ...args];
  await import(pathToFileURL(cli).href);
}
