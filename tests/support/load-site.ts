import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { examineFolder } from "@/lib/loadmap/examine";
import { scratchFolder } from "./databases";

export const numbered = (count: number, width = 0, fill = "x") =>
  Array.from({ length: count }, (_, n) => `- entry ${n + 1};`.padEnd(width, fill)).join("\n");

/** A scratch home with a repository in it. Names start from the repository, from `~`, or from `memory:` for Claude Code's. */
export function loadSite(harness: string, files: Record<string, string | Buffer> = {}) {
  const home = realpathSync(scratchFolder());
  const dir = join(home, "repo");
  const memory = join(home, ".claude/projects", dir.replace(/[^a-zA-Z0-9]/g, "-"), "memory");
  const pathOf = (name: string) => {
    const path = name.startsWith("memory:")
      ? join(memory, name.slice(7))
      : join(name.startsWith("~") ? home : dir, name.replace(/^~/, ""));
    mkdirSync(dirname(path), { recursive: true });
    return path;
  };
  const write = (name: string, text: string | Buffer) => writeFileSync(pathOf(name), text);
  for (const [name, text] of Object.entries({ ".git/HEAD": "", ...files })) write(name, text);
  const env = { HOME: home, WATCHBILL_SYSTEM_ROOT: join(home, "system") };

  function map(from = ".", seat?: string) {
    const drawn = examineFolder(pathOf(from), harness, env, seat);
    const file = (name: string) => drawn.files.find(({ path }) => path === pathOf(name))!;
    const labels = (loads: string) =>
      drawn.files.filter((each) => each.loads === loads).map(({ label }) => label);
    return { ...drawn, file, labels, codes: drawn.warnings.map(({ code }) => code).sort() };
  }
  return {
    home,
    dir,
    env,
    pathOf,
    write,
    map,
    link: (name: string, target: string) => symlinkSync(pathOf(target), pathOf(name)),
  };
}
