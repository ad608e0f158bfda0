import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Its daily report over both harnesses' homes below `home`, without asking the network for prices. */
export function ccusageOn(home: string): { name: string; seconds: number } {
  const require = createRequire(import.meta.url);
  const manifest = require.resolve("ccusage/package.json");
  const { version, bin } = require(manifest);
  const start = performance.now();
  const report = execFileSync(
    process.execPath,
    [join(dirname(manifest), bin.ccusage), "daily", "--json", "--offline"],
    {
      encoding: "utf8",
      env: { HOME: home, NODE_ENV: "production" },
      maxBuffer: 1 << 26,
    },
  );
  const seconds = (performance.now() - start) / 1000;
  if (!(JSON.parse(report).totals.totalTokens > 0))
    throw new Error("ccusage found no tokens, so its time means nothing.");
  return { name: `ccusage ${version}`, seconds };
}
