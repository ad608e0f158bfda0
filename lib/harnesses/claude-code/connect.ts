import { join } from "node:path";
import { type JsonPath, listAt, valueAt } from "@/lib/connect/edit/json-read";
import { appendValue, removeValue } from "@/lib/connect/edit/json-write";
import { HOOKS, hooksPart, waiterPart } from "@/lib/connect/hook-entries";
import { jsonServerPart } from "@/lib/connect/json-server";
import { MCP, MCP_NAME } from "@/lib/connect/mcp-entry";
import type { Connector, Obstacle, Part, Site } from "@/lib/connect/model";
import { blocked, isStrictJson } from "@/lib/connect/obstacle";
import { skillPart } from "@/lib/connect/skill";
import { userHome } from "@/lib/core/home";
import { servedSession } from "./connect-session";
import { rewake } from "./hooks";

const ALLOWED = ["permissions", "allow"];
const ALL_TOOLS = `mcp__${MCP_NAME}`;

const folderOf = ({ project, folder }: Site): string => (project ? join(project, ".claude") : folder);
const settingsOf = (site: Site): string =>
  join(folderOf(site), site.project ? "settings.local.json" : "settings.json");

/** Beside the usual home folder, but inside one that CLAUDE_CONFIG_DIR names. */
function stateFileOf({ env, folder }: Site): string {
  const usual = !env.CLAUDE_CONFIG_DIR && folder === join(userHome(env), ".claude");
  return join(usual ? userHome(env) : folder, ".claude.json");
}

function serverPart(site: Site): Part {
  const at: JsonPath = [...(site.project ? ["projects", site.project] : []), "mcpServers", MCP_NAME];
  // Without `alwaysLoad` the tools are hidden behind tool search.
  return jsonServerPart(site, stateFileOf(site), at, { alwaysLoad: true });
}

function approvalPart(site: Site): Part {
  return {
    name: MCP,
    path: settingsOf(site),
    install(draft) {
      if (!listAt(draft, ALLOWED).includes(ALL_TOOLS)) appendValue(draft, ALLOWED, ALL_TOOLS);
    },
    remove(draft) {
      const index = listAt(draft, ALLOWED).indexOf(ALL_TOOLS);
      if (index >= 0) removeValue(draft, [...ALLOWED, index], JSON.stringify(ALL_TOOLS));
    },
  };
}

function obstacles(site: Site): Obstacle[] {
  const { files, folder } = site;
  const settings = [...new Set([join(folder, "settings.json"), settingsOf(site)])].map((path) =>
    files.scratch(path),
  );
  const unreadable = (subject: string, path: string): Obstacle[] =>
    isStrictJson(files.draft(path).text)
      ? []
      : [
          blocked(
            subject,
            `Claude Code ignores ${path}, as it reads only plain JSON.`,
            "Take the comments and trailing commas out of it.",
          ),
        ];
  return [
    ...unreadable(HOOKS, settingsOf(site)),
    ...unreadable(MCP, stateFileOf(site)),
    ...settings
      .filter((draft) => valueAt(draft, ["disableAllHooks"]) === true)
      .map(({ path }) => blocked(HOOKS, `${path} sets disableAllHooks.`, "Remove that setting.")),
    ...settings
      .filter((draft) => listAt(draft, ["permissions", "deny"]).includes(ALL_TOOLS))
      .map(({ path }) => blocked(MCP, `${path} denies ${ALL_TOOLS}.`, "Remove it from permissions.deny.")),
  ];
}

export const claudeCodeConnector: Connector = {
  parts: (site) => [
    hooksPart(site, settingsOf(site)),
    waiterPart(site, settingsOf(site), rewake),
    approvalPart(site),
    serverPart(site),
    skillPart(folderOf(site)),
  ],
  obstacles,
  servedSession,
};
