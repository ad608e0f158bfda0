import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { runNpm } from "@/scripts/launch/run.mjs";

const VERSION = "20.0.24";

/** Its daily report over both harnesses' homes below `home`. It is installed there, and asks the network for no prices. */
export function ccusageOn(home: string): { name: string; seconds: number } {
  const prefix = join(home, "peer");
  if (!runNpm(["install", "--prefix", prefix, "--ignore-scripts", "--silent", `ccusage@${VERSION}`])) {
    throw new Error("npm could not install ccusage.");
  }
  const program = join(prefix, "node_modules", "ccusage", "src", "cli.js");
  const start = performance.now();
  const report = execFileSync(process.execPath, [program, "daily", "--json", "--offline"], {
    encoding: "utf8",
    env: { HOME: home, NODE_ENV: "production" },
    maxBuffer: 1 << 26,
  });
  const seconds = (performance.now() - start) / 1000;
  if (!(JSON.parse(report).totals.totalTokens > 0))
    throw new Error("ccusage found no tokens, so its time means nothing.");
  return { name: `ccusage ${VERSION}`, seconds };
}
