import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { PERSONAL_SETTING } from "../../scripts/launch/scratch-home.mjs";

// Watchbill reads agents' home folders, so no test may see the real one, or the real one's credentials.
const home = mkdtempSync(join(tmpdir(), "watchbill-home-"));
for (const name of Object.keys(process.env)) {
  if (PERSONAL_SETTING.test(name)) delete process.env[name];
}
process.env.HOME = home;
process.env.USERPROFILE = home;
process.env.WATCHBILL_SYSTEM_ROOT = home;

afterAll(() => rmSync(home, { recursive: true, force: true }));
