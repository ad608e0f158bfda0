import { join } from "node:path";
import { CLAUDE } from "../agents/programs";
import { CAST, type Name } from "../story/cast";
import { LOADED_BY_CLAUDE } from "../story/files";
import type { Repo } from "../story/job";
import { projectFolder } from "../transcripts/claude-code";

export function mainCheckout(home: string, repo: Repo): string {
  return join(home, "code", repo);
}

export function checkoutOf(home: string, name: Name): string {
  return join(home, "code", `${CAST[name].repo}-${name}`);
}

/** Claude Code's memory of the booking service, which its worktrees share. */
export function memoryFolder(home: string): string {
  return join(home, CLAUDE.home, projectFolder(mainCheckout(home, "api")), "memory");
}

export function instructionsLoadedIn(home: string, cwd: string, repo: Repo): string[] {
  const own = LOADED_BY_CLAUDE[repo].map((file) => join(cwd, file));
  return repo === "api" ? [...own, join(memoryFolder(home), "MEMORY.md")] : own;
}
