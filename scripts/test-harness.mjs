import { installAgents } from "./launch/agents.mjs";
import { ensureChromium } from "./launch/chromium.mjs";
import { runIsolated } from "./launch/isolation.mjs";
import { openclawNode } from "./launch/openclaw-node.mjs";
import { prepare } from "./launch/prepare.mjs";
import { say, toolPath } from "./launch/run.mjs";

await prepare();
installAgents();
ensureChromium();

const vitest = [toolPath("vitest"), "run", "--config", "tests/harness/vitest.config.ts"];
const quick = process.env.WATCHBILL_TEST_QUICK ? ["--tagsFilter", "!thorough"] : [];
const passed = runIsolated([...vitest, ...quick, ...process.argv.slice(2)], openclawNode());
say(`Tests with the real agents: ${passed ? "passed" : "FAILED"}`);
if (quick.length > 0) say("Left out: the tests tagged thorough. Unset WATCHBILL_TEST_QUICK to run them.");
process.exitCode = passed ? 0 : 1;
