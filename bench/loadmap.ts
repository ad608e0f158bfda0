import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CLI, medianSeconds, type Run, runNode } from "./process";
import type { Result } from "./result";

const PACKAGES = 100;
const FOLDERS_EACH = 100;
const FILES_EACH = 10;
const ROUNDS = 5;
const MAX_SECONDS = 1;
const NAMES = { "claude-code": "CLAUDE.md", codex: "AGENTS.md", gemini: "GEMINI.md" };
const LIST_ALL = `const list = (dir) => {
  for (const entry of require("node:fs").readdirSync(dir, { withFileTypes: true }))
    if (entry.isDirectory()) list(dir + "/" + entry.name);
};
list(process.argv[1]);`;

function makeRepository(repo: string): void {
  mkdirSync(join(repo, ".git"), { recursive: true });
  const instruct = (folder: string): void => {
    for (const name of Object.values(NAMES))
      writeFileSync(join(folder, name), "- Ask @alice before changing `the schema`.\n".repeat(50));
  };
  instruct(repo);
  for (let group = 0; group < PACKAGES; group++) {
    const top = join(repo, "packages", `p${group}`);
    for (let index = 0; index < FOLDERS_EACH; index++) {
      const folder = join(top, "src", `m${index % 10}`, `d${index}`);
      mkdirSync(folder, { recursive: true });
      for (let file = 0; file < FILES_EACH; file++) writeFileSync(join(folder, `f${file}.ts`), "");
    }
    instruct(top);
  }
}

function measure(harness: string, repo: string, home: string): Result {
  const floors: Run[] = [];
  const maps: Run[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    floors.push(runNode(["-e", LIST_ALL, repo], home));
    maps.push(runNode([CLI, "loadmap", repo, "--harness", harness, "--json"], home));
  }
  if (JSON.parse(maps[0]?.output ?? "").files.length <= PACKAGES)
    throw new Error(`The ${harness} map lacks nested files, so its time means nothing.`);
  const [floor, map] = [medianSeconds(floors), medianSeconds(maps)];
  return {
    name: `loadmap --harness ${harness}, 100,000 files in 11,000 folders`,
    measured: `${map.toFixed(2)} s, ${(map / floor).toFixed(1)}x a script that only lists the folders (${floor.toFixed(2)} s)`,
    target: `under ${MAX_SECONDS} s`,
    met: map < MAX_SECONDS,
  };
}

export async function benchLoadmap(): Promise<Result[]> {
  const home = mkdtempSync(join(tmpdir(), "watchbill-bench-"));
  try {
    const repo = join(home, "repo");
    makeRepository(repo);
    return Object.keys(NAMES).map((harness) => measure(harness, repo, home));
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
