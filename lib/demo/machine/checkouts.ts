import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import type { Env } from "@/lib/core/context";

import { CAST, NAMES, type Name } from "../story/cast";
import { FOUNDED_DAYS_AGO, memoryFiles, repoFiles } from "../story/files";
import { branchOf, fullName, REPOS, type Repo } from "../story/job";
import { IN_HAND } from "../story/today";
import { DAY } from "../time";
import { checkoutOf, mainCheckout, memoryFolder } from "./places";

function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** Two seats on one issue cannot share a branch. */
function branchFor(name: Name): string[] {
  const job = IN_HAND[name];
  if (!job) return ["--detach"];
  const first = NAMES.find((other) => IN_HAND[other] === job) === name;
  return ["-b", first ? branchOf(job) : `${branchOf(job)}-${name}`];
}

async function makeRepo(home: string, env: Env, repo: Repo): Promise<void> {
  const [cwd, files] = [mainCheckout(home, repo), repoFiles(repo)];
  const date = new Date(Date.now() - FOUNDED_DAYS_AGO * DAY).toISOString();
  const own = { ...env, GIT_CONFIG_NOSYSTEM: "1", GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  const git = (...args: string[]): Promise<unknown> =>
    promisify(execFile)("git", args, { cwd, env: own as Env as NodeJS.ProcessEnv });
  const names = NAMES.filter((name) => CAST[name].repo === repo);
  writeFiles(cwd, files);
  try {
    await git("init", "--quiet", "--initial-branch=main", "--template=");
    await git("remote", "add", "origin", `https://github.com/${fullName(repo)}.git`);
    await git("add", ".");
    await git(
      "-c",
      "user.name=Maren",
      "-c",
      "user.email=maren@skerry.example",
      "commit",
      "-m",
      "Plan the summer timetable",
    );
    for (const name of names) await git("worktree", "add", ...branchFor(name), checkoutOf(home, name));
  } catch {
    // Without git they are plain folders, whose `.git` only keeps a load map from looking higher.
    for (const name of names) writeFiles(checkoutOf(home, name), { ...files, ".git": "" });
  }
}

/** Three repositories with a worktree for each seat, and what Claude Code remembers of one. */
export async function makeCheckouts(home: string, env: Env): Promise<void> {
  writeFiles(memoryFolder(home), memoryFiles());
  await Promise.all(REPOS.map((repo) => makeRepo(home, env, repo)));
}
