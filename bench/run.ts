import { availableParallelism, cpus } from "node:os";
import { benchHealth } from "./health";
import { benchLive } from "./live";
import type { Result } from "./result";

const BENCHES: Record<string, () => Promise<Result[]>> = { health: benchHealth, live: benchLive };

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHES);
const unknown = wanted.filter((name) => !Object.hasOwn(BENCHES, name));
if (unknown.length > 0) {
  console.error(`There is no benchmark "${unknown[0]}". Choose from: ${Object.keys(BENCHES).join(", ")}.`);
  process.exit(1);
}

console.log(
  `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model ?? "an unknown CPU"}\n`,
);
for (const bench of wanted) {
  for (const { name, measured, target, met } of (await BENCHES[bench]?.()) ?? []) {
    console.log(`${met ? "met   " : "MISSED"}  ${name}\n        ${measured}; target ${target}`);
    if (!met) process.exitCode = 1;
  }
}
