import { randomUUID } from "node:crypto";
import { parseArgs } from "node:util";
import { prepare } from "./launch/prepare.mjs";
import { fail, runTool, say } from "./launch/run.mjs";
import { scratchHome } from "./launch/scratch-home.mjs";

const USAGE =
  "Usage: npm run test:fuzz -- [--seed TEXT] [--scale N], where N is how many times the suite's cases to run.";

function readFlags() {
  try {
    return parseArgs({ options: { seed: { type: "string" }, scale: { type: "string" } } }).values;
  } catch {
    return fail(USAGE);
  }
}

const { seed = randomUUID().slice(0, 8), scale = "50" } = readFlags();
if (!/^[1-9]\d{0,3}$/.test(scale)) fail(USAGE);

await prepare();
say(`Fuzzing with --seed ${seed} --scale ${scale}`);
const settings = { ...scratchHome(), WATCHBILL_TEST_FUZZ_SEED: seed, WATCHBILL_TEST_FUZZ_SCALE: scale };
process.exitCode = runTool("vitest", ["run", "tests/unit/fuzz", "tests/integration/fuzz"], settings) ? 0 : 1;
