import { join } from "node:path";
import { targetOf } from "@/lib/connect/edit/text-file";
import { MCP_NAME } from "@/lib/connect/mcp-entry";
import type { Place } from "@/lib/connect/model";

export const TRUST = "trust";
export const SERVER = ["mcp_servers", MCP_NAME];

export const folderOf = ({ project, folder }: Place): string => (project ? join(project, ".codex") : folder);
export const hooksFileOf = (place: Place): string => join(folderOf(place), "hooks.json");
/** The user's own, which holds trust even for a project. */
export const configOf = ({ folder }: Place): string => join(folder, "config.toml");

/** The names under which Codex may know the hooks' file: it resolves links in CODEX_HOME, when that is set. */
export function trustedAs(place: Place): string[] {
  return [...new Set([hooksFileOf(place), join(targetOf(folderOf(place)), "hooks.json")])];
}
