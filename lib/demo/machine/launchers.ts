import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { localSettingsPath } from "@/lib/client/local-settings";
import { shellWord } from "@/lib/connect/shell-word";
import { writePrivateFile } from "@/lib/core/home";
import { STARTERS } from "@/lib/harnesses/start-registry";
import type { Sandbox } from "./sandbox";

/** It stands for the agent's process, and ends when the simulated agent has finished or the demo has gone. */
function launcher(harness: string, url: string): string {
  const program = `
const start = { harness: ${JSON.stringify(harness)}, startId: process.env.WATCHBILL_START_ID, cwd: process.cwd() };
const body = JSON.stringify({ ...start, prompt: process.getBuiltinModule("node:fs").readFileSync(0, "utf8") });
fetch(${JSON.stringify(url)}, { method: "POST", body }).then(({ ok }) => process.exit(ok ? 0 : 1), () => process.exit(1));
`;
  // A first line cannot name a Node whose path has a space, as is common on macOS.
  return `#!/bin/sh\nexec ${shellWord(process.execPath)} -e ${shellWord(program)}\n`;
}

/** Lets a delegation start a fresh agent, by programs with the harnesses' names that only call `url`. */
export function installLaunchers({ bin, env }: Sandbox, url: string): void {
  for (const [harness, { program }] of STARTERS)
    writeFileSync(join(bin, program), launcher(harness, url), { mode: 0o700 });
  writePrivateFile(localSettingsPath(env), JSON.stringify({ startAgents: true }));
}
