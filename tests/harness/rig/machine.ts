import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Variables } from "./driver";

/** A scratch HOME, and the whole environment of every program that runs in it. */
export function createMachine() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "machine-")));
  // Side by side, since Codex refuses a home that lies inside the temporary folder.
  const [home, tmp, bin] = ["home", "tmp", "bin"].map((name) => join(root, name)) as [string, string, string];
  for (const folder of [home, tmp, bin]) mkdirSync(folder, { mode: 0o700 });
  symlinkSync(process.execPath, join(bin, "node"));

  const env: Variables = {
    HOME: home,
    WATCHBILL_SYSTEM_ROOT: root,
    TMPDIR: tmp,
    XDG_RUNTIME_DIR: tmp,
    PATH: `${bin}:/usr/bin:/bin`,
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
  };
  return {
    home,
    env,
    /** Writes a file under HOME. */
    write(path: string, text: string) {
      mkdirSync(dirname(join(home, path)), { recursive: true });
      writeFileSync(join(home, path), text);
    },
    /** Runs a command to its end. It may fail. */
    run([file, ...args]: string[], cwd = home): Promise<{ failed: boolean; stdout: string; stderr: string }> {
      return new Promise((resolve) => {
        const options = { cwd, env: env as NodeJS.ProcessEnv };
        execFile(file!, args, options, (error, stdout, stderr) =>
          resolve({ failed: !!error, stdout, stderr }),
        ).stdin?.end();
      });
    },
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }),
  };
}

export type Machine = ReturnType<typeof createMachine>;
