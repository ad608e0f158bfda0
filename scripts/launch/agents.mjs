import { join } from "node:path";
import { isInstalled } from "./install.mjs";
import { fail, ROOT, runNpm, say } from "./run.mjs";

const FOLDER = join(ROOT, "tests", "harness");

/** Installs the pinned agents, apart from Watchbill's own dependencies. */
export function installAgents() {
  if (isInstalled(FOLDER)) return say("Agents: up to date");
  say("Agents: installing (about 1.5 GB)");
  const flags = ["--include=optional", "--ignore-scripts", "--loglevel=error"];
  if (!runNpm(["ci", "--prefix", FOLDER, ...flags])) {
    fail("npm could not install the agents; its output above says why.");
  }
}
