import { join } from "node:path";
import { isInstalled } from "./install.mjs";
import { fail, ROOT, runNpm, say } from "./run.mjs";

const FOLDER = join(ROOT, "tests", "harness");

/** Installs the pinned Claude Code and Codex, apart from Watchbill's own dependencies. */
export function installAgents() {
  if (isInstalled(FOLDER)) return say("Claude Code and Codex: up to date");
  say("Claude Code and Codex: installing (about 700 MB)");
  const flags = ["--include=optional", "--ignore-scripts", "--loglevel=error"];
  if (!runNpm(["ci", "--prefix", FOLDER, ...flags])) {
    fail("npm could not install Claude Code and Codex; its output above says why.");
  }
}
