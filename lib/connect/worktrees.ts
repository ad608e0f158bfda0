import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** A main checkout's linked worktrees that are on disk, from git's own notes of them. */
export function worktreesOf(project: string): string[] {
  const notes = join(project, ".git", "worktrees");
  return (existsSync(notes) ? readdirSync(notes).sort() : []).flatMap((name) => {
    const note = join(notes, name, "gitdir");
    const link = existsSync(note) && resolve(notes, name, readFileSync(note, "utf8").trim());
    return link && existsSync(link) ? dirname(link) : [];
  });
}
