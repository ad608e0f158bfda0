import { prepare } from "./launch/prepare.mjs";
import { runTool } from "./launch/run.mjs";
import { scratchHome } from "./launch/scratch-home.mjs";

await prepare();
process.exitCode = runTool(
  "tsx",
  ["tests/support/faults/run-kills.ts", ...process.argv.slice(2)],
  scratchHome(),
)
  ? 0
  : 1;
