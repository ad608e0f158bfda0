import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./store";

export function runGit(dir: string, ...args: string[]) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  return execFileSync("git", ["-C", dir, ...identity, ...args], { encoding: "utf8", stdio: "pipe" });
}

/** A real repository named `widgets`, with one commit on `main`. */
export function scratchRepository(remoteUrl = "git@github.com:Acme/widgets.git") {
  const dir = join(realpathSync(scratchFolder()), "widgets");
  mkdirSync(join(dir, "src"), { recursive: true });
  writeFileSync(join(dir, "AGENTS.md"), "Run the tests first.\n");
  runGit(dir, "init", "--initial-branch=main");
  runGit(dir, "remote", "add", "origin", remoteUrl);
  runGit(dir, "add", ".");
  runGit(dir, "commit", "-m", "Add the rules");
  return dir;
}
