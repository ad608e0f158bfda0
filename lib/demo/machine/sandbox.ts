import { accessSync, constants, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import type { Env } from "@/lib/core/context";

/** All that is taken over from the user's environment. None of it leads to their data. */
const KEPT = ["TZ", "LANG", "SystemRoot", "WATCHBILL_LOG_LEVEL"];
const GIT = process.platform === "win32" ? "git.exe" : "git";

/** A throwaway folder, and an environment that leads nowhere else. */
export interface Sandbox {
  home: string;
  /** The one folder on its PATH. */
  bin: string;
  env: Env;
  remove(): void;
}

/** Git is the only program of the user's on the demo's PATH, so that it cannot run their gh, tmux or agents. */
function linkGit(given: Env, bin: string): void {
  for (const folder of (given.PATH ?? "").split(delimiter).filter(isAbsolute)) {
    try {
      accessSync(join(folder, GIT), constants.X_OK);
      symlinkSync(join(folder, GIT), join(bin, GIT));
      return;
    } catch {
      // The demo also runs without git.
    }
  }
}

export function openSandbox(given: Env): Sandbox {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "watchbill-demo-")));
  const [bin, tmp] = [join(home, "bin"), join(home, "tmp")];
  for (const folder of [bin, tmp]) mkdirSync(folder);
  linkGit(given, bin);
  const env = {
    ...Object.fromEntries(KEPT.flatMap((name) => (given[name] ? [[name, given[name]]] : []))),
    ...{
      HOME: home,
      USERPROFILE: home,
      WATCHBILL_SYSTEM_ROOT: home,
      WATCHBILL_HOME: join(home, ".watchbill"),
    },
    ...{ WATCHBILL_SYSTEM_ROOT: home, PATH: bin, TMPDIR: tmp, TEMP: tmp },
  };
  return { home, bin, env, remove: () => rmSync(home, { recursive: true, force: true, maxRetries: 3 }) };
}

/** For what reads the process's own environment, as git and some libraries do. */
export function enterSandbox({ env }: Sandbox): void {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
}
