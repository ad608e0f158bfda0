import { join } from "node:path";
import { targetOf } from "@/lib/connect/edit/text-file";
import { MCP_NAME } from "@/lib/connect/mcp-entry";
import type { Place } from "@/lib/connect/model";
import { worktreesOf } from "@/lib/connect/worktrees";

export const TRUST = "trust";
export const SERVER = ["mcp_servers", MCP_NAME];

const folderOf = ({ project, folder }: Place): string => (project ? join(project, ".codex") : folder);
export const hooksFileOf = (place: Place): string => join(folderOf(place), "hooks.json");
/** The user's own, which holds trust even for a project. */
export const configOf = ({ folder }: Place): string => join(folder, "config.toml");

/** A worktree runs the main checkout's hooks, but only if it has a folder of its own, and takes the rest from that. */
export function foldersOf(place: Place): string[] {
  const worktrees = place.project ? worktreesOf(place.project) : [];
  return [folderOf(place), ...worktrees.map((worktree) => join(worktree, ".codex"))];
}

/** The names under which Codex may know the hooks' file: it resolves links in CODEX_HOME, when that is set. */
export function trustedAs(place: Place): string[] {
  return [...new Set([hooksFileOf(place), join(targetOf(folderOf(place)), "hooks.json")])];
}
