import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { fail, run, runTool, say } from "./run.mjs";

/** The shell first, which opens a page in a fraction of the time. */
const COMMANDS = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];
const ON_MACOS = ["Chromium", "Google Chrome"].map(
  (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
);

/**
 * @param {string} command
 * @returns {string[]}
 */
function onPath(command) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, command)).filter((file) => existsSync(file));
}

/** @returns {string | undefined} */
export function findChromium() {
  const named = process.env.WATCHBILL_TEST_CHROMIUM;
  if (named)
    return existsSync(named) ? named : fail(`WATCHBILL_TEST_CHROMIUM names ${named}, which is not there.`);
  // Each is tried, since Ubuntu's chromium-browser may be a stub that only asks for a snap.
  const installed = [...COMMANDS.flatMap(onPath), ...ON_MACOS].find(
    (file) => spawnSync(file, ["--version"]).status === 0,
  );
  if (installed) return installed;
  const downloaded = createRequire(import.meta.url)("@playwright/test").chromium.executablePath();
  return existsSync(downloaded) ? downloaded : undefined;
}

/** @returns {string | undefined} */
function installWithApt() {
  if (process.getuid?.() !== 0 || onPath("apt-get").length === 0) return undefined;
  say("Chromium: installing with apt");
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-qq", "--no-install-recommends", "chromium-headless-shell"], {
    DEBIAN_FRONTEND: "noninteractive",
  });
  return findChromium();
}

/** @returns {string | undefined} */
function download() {
  say("Chromium: downloading Playwright's build");
  runTool("playwright", ["install", "--no-shell", "chromium"]);
  return findChromium();
}

/** @returns {string} */
export function ensureChromium() {
  const chromium =
    findChromium() ??
    installWithApt() ??
    download() ??
    fail(
      "Chromium could not be installed. Install it or Chrome, or set WATCHBILL_TEST_CHROMIUM to its path.",
    );
  say(`Chromium: ${chromium}`);
  return chromium;
}
