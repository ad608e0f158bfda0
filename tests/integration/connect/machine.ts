import * as fs from "node:fs";
import { dirname, join, relative } from "node:path";
import { type ConnectOptions, connect } from "@/lib/connect/connect";
import { disconnect } from "@/lib/connect/disconnect";
import { examine } from "@/lib/doctor/examine";
import { openTestStore } from "../../support/store";

export const [SETTINGS, STATE] = [".claude/settings.json", ".claude.json"];
export const [HOOKS, CONFIG] = [".codex/hooks.json", ".codex/config.toml"];

/** Every file and folder, with each file's mode and bytes. */
export function treeOf(root: string, skip = /^\.watchbill/) {
  const entries = (fs.readdirSync(root, { recursive: true }) as string[]).filter((name) => !skip.test(name));
  return Object.fromEntries(
    entries.map((name) => {
      const stats = fs.lstatSync(join(root, name));
      const link = stats.isSymbolicLink() && relative(root, fs.realpathSync(join(root, name)));
      return [name, [stats.mode, link || (stats.isFile() && fs.readFileSync(join(root, name), "latin1"))]];
    }),
  );
}

/** A scratch HOME with its own store, and no other variable that could point at a real one. */
export async function openMachine(files: Record<string, string | Buffer> = {}, extraEnv = {}) {
  const test = await openTestStore(extraEnv);
  const env = { ...test.runtime.env };
  const home = env.HOME!;
  const path = (name: string) => join(home, name);
  function write(name: string, content: string | Buffer) {
    fs.mkdirSync(dirname(path(name)), { recursive: true });
    fs.writeFileSync(path(name), content);
  }
  for (const [name, content] of Object.entries(files)) write(name, content);
  const read = (name: string) => fs.readFileSync(path(name), "utf8");
  return {
    ...test,
    env,
    home,
    path,
    write,
    read,
    json: (name: string) => JSON.parse(read(name).trim()),
    tree: () => treeOf(home),
    connect: (harness: string, options: ConnectOptions = {}, cwd = home) =>
      connect(env, cwd, harness, options),
    disconnect: (harness: string, options: ConnectOptions = {}, cwd = home) =>
      disconnect(env, cwd, harness, options),
    /** The checks that are not `ok`, by name. */
    async faults(cwd = home) {
      const { checks } = await examine(env, cwd);
      return Object.fromEntries(
        checks.filter(({ state }) => state !== "ok").map((found) => [found.check, found]),
      );
    },
  };
}
