import { ensureChromium } from "./launch/chromium.mjs";
import { prepare } from "./launch/prepare.mjs";
import { runTool } from "./launch/run.mjs";
import { scratchHome } from "./launch/scratch-home.mjs";

await prepare();
const settings = { ...scratchHome(), WATCHBILL_TEST_CHROMIUM: ensureChromium() };
process.exitCode = runTool("tsx", ["bench/run.ts", ...process.argv.slice(2)], settings) ? 0 : 1;
