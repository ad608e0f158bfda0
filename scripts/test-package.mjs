import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { ensureChromium } from "./launch/chromium.mjs";
import { CLIENT, prepare } from "./launch/prepare.mjs";
import { fail, runTool, say } from "./launch/run.mjs";
import { scratchHome } from "./launch/scratch-home.mjs";
import { installFrom, SOURCES } from "./package/trial-install.mjs";

const USAGE = `Usage: npm run test:package -- [--from ${Object.keys(SOURCES).join("|")}]... [--node PATH]...`;

/** @returns {{from: string[], node: string[]}} */
function readFlags() {
  const list = /** @type {const} */ ({ type: "string", multiple: true });
  try {
    const { from = ["tarball"], node = [process.execPath] } = parseArgs({
      options: { from: list, node: list },
    }).values;
    if (from.every((name) => Object.hasOwn(SOURCES, name))) return { from, node };
  } catch {
    // The usage says it.
  }
  return fail(USAGE);
}

const flags = readFlags();
if (process.platform === "win32") fail("This test needs a POSIX system.");
// The other sources build a clone of their own.
await prepare(flags.from.includes("tarball") ? undefined : [CLIENT]);
const settings = { ...scratchHome(), WATCHBILL_TEST_CHROMIUM: ensureChromium() };

const results = flags.node.flatMap((node) =>
  flags.from.map((source) => {
    const trial = installFrom(source, resolve(process.env.INIT_CWD ?? ".", node), settings);
    const vitest = ["run", "--config", "tests/package/vitest.config.ts"];
    const passed = trial.installed !== null && runTool("vitest", vitest, { ...settings, ...trial.installed });
    trial.remove();
    return { name: trial.name, passed };
  }),
);

for (const { name, passed } of results) say(`${name}: ${passed ? "passed" : "FAILED"}`);
if (!process.env.WATCHBILL_TEST_POSTGRES_URL)
  say("Left out: PostgreSQL. Set WATCHBILL_TEST_POSTGRES_URL to run it.");
if (process.env.WATCHBILL_TEST_QUICK) say("Left out: the demo. Unset WATCHBILL_TEST_QUICK to run it.");
process.exitCode = results.every(({ passed }) => passed) ? 0 : 1;
