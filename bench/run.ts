import { availableParallelism, cpus } from "node:os";
import { benchCockpit } from "./cockpit";
import { benchGithub } from "./github";
import { benchHealth } from "./health";
import { benchHook } from "./hook";
import { benchIdle } from "./idle";
import { benchImport } from "./import";
import { benchLive } from "./live";
import { benchLoadmap } from "./loadmap";
import { benchMail } from "./mail";
import { benchNeeds } from "./needs";
import { benchRecall } from "./recall";
import { benchRecallVectors } from "./recall-vectors";
import { benchRecoveryQuality } from "./recovery-quality";
import { benchRecoverySpeed } from "./recovery-speed";
import type { Result } from "./result";
import { benchScale } from "./scale";
import { benchViewer } from "./viewer";
import { benchWake } from "./wake";
import { measureDrift } from "./warnings/drift";
import { measureForecast } from "./warnings/forecast";
import { measureLevels } from "./warnings/levels";
import { onRealSessions } from "./warnings/sessions";

const BENCHES: Record<string, () => Promise<Result[]>> = {
  cockpit: benchCockpit,
  github: benchGithub,
  health: benchHealth,
  forecast: onRealSessions(measureForecast),
  drift: onRealSessions(measureDrift),
  levels: onRealSessions(measureLevels),
  idle: benchIdle,
  import: benchImport,
  live: benchLive,
  hook: benchHook,
  loadmap: benchLoadmap,
  mail: benchMail,
  needs: benchNeeds,
  recall: benchRecall,
  "recall-vectors": benchRecallVectors,
  "recovery-quality": benchRecoveryQuality,
  "recovery-speed": benchRecoverySpeed,
  scale: benchScale,
  viewer: benchViewer,
  wake: benchWake,
};

const named = process.argv.slice(2).filter((argument) => !argument.startsWith("--"));
const wanted = named.length > 0 ? named : Object.keys(BENCHES);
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
    const verdict = met === undefined ? "" : met ? "met" : "MISSED";
    console.log(`${verdict.padEnd(6)}  ${name}\n        ${measured}${target ? `; target ${target}` : ""}`);
    if (met === false) process.exitCode = 1;
  }
}
