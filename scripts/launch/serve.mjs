import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "./run.mjs";

const launchedBy = process.ppid;

/** npm passes a signal to the shell that it started us in, and some shells die without passing it on. */
function stopWithParent() {
  setInterval(() => process.ppid !== launchedBy && process.kill(process.pid, "SIGTERM"), 250).unref();
}

/**
 * Becomes `watchbill serve` or `demo`, in this process, so that signals reach the server itself.
 * @param {string[]} args
 * @param {"serve" | "demo"} [command]
 * @returns {Promise<void>}
 */
export async function serve(args, command = "serve") {
  const cli = join(ROOT, "dist", "cli", "watchbill.cjs");
  // npm moves to the checkout, but a relative path means what it meant where it was typed.
  process.chdir(process.env.INIT_CWD ?? ".");
  if (process.env.npm_lifecycle_event) stopWithParent();
  process.argv = [process.execPath, cli, command, ...args];
  await import(pathToFileURL(cli).href);
}
