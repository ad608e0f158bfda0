import { ensureChromium } from "./launch/chromium.mjs";
import { prepare } from "./launch/prepare.mjs";
import { fail, runTool, say } from "./launch/run.mjs";
import { scratchHome } from "./launch/scratch-home.mjs";

if (process.argv.length > 2) {
  fail(
    "`npm test` takes no arguments. For some of the tests, use `npx vitest run PATH` or `npx playwright test PATH`.",
  );
}

await prepare();
const settings = { ...scratchHome(), WATCHBILL_TEST_CHROMIUM: ensureChromium() };
const { WATCHBILL_TEST_POSTGRES_URL: postgres, WATCHBILL_TEST_SHARED: shared } = process.env;

/** @type {{name: string, tool: "vitest" | "playwright", command: string}[]} */
const suites = [
  {
    name: `Unit and integration tests (SQLite${postgres ? " and PostgreSQL" : ""})`,
    tool: "vitest",
    command: "run",
  },
  { name: "Browser tests", tool: "playwright", command: "test" },
];
const results = suites.map(({ name, tool, command }) => {
  say(`${name}: running`);
  return { name, passed: runTool(tool, [command], settings) };
});

for (const { name, passed } of results) say(`${name}: ${passed ? "passed" : "FAILED"}`);
if (!postgres)
  say("Left out: the integration tests on PostgreSQL. Set WATCHBILL_TEST_POSTGRES_URL to run them.");
if (!shared) say("Left out: the tests on third-party samples. Set WATCHBILL_TEST_SHARED to run them.");
if (process.env.WATCHBILL_TEST_QUICK)
  say("Left out: the thorough tests. Unset WATCHBILL_TEST_QUICK to run them.");
process.exitCode = results.every(({ passed }) => passed) ? 0 : 1;
