import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Variables that point at a person's agents, credentials or Watchbill. */
export const PERSONAL_SETTING = /^(CLAUDE|CODEX|ANTHROPIC|OPENAI|GITHUB_|GH_|XDG_|WATCHBILL_(?!TEST_))/;

/**
 * Settings under which a program sees nothing of the person who runs it. The home goes when this process ends.
 * @returns {import("./run.mjs").Settings}
 */
export function scratchHome() {
  const home = mkdtempSync(join(tmpdir(), "watchbill-home-"));
  process.on("exit", () => rmSync(home, { recursive: true, force: true }));
  const hidden = Object.keys(process.env).filter((name) => PERSONAL_SETTING.test(name));
  return {
    ...Object.fromEntries(hidden.map((name) => [name, undefined])),
    HOME: home,
    WATCHBILL_SYSTEM_ROOT: home,
    USERPROFILE: home,
    NODE_ENV: undefined,
  };
}
