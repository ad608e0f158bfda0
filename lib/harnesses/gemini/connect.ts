import { join } from "node:path";
import { stripComments } from "jsonc-parser";
import { listAt, valueAt } from "@/lib/connect/edit/json-read";
import { HOOKS, hooksPart } from "@/lib/connect/hook-entries";
import { jsonServerPart } from "@/lib/connect/json-server";
import { MCP, MCP_NAME } from "@/lib/connect/mcp-entry";
import type { Connector, Obstacle, Part, Site } from "@/lib/connect/model";
import { blocked, isStrictJson } from "@/lib/connect/obstacle";
import { skillPart } from "@/lib/connect/skill";
import { worktreesOf } from "@/lib/connect/worktrees";
import { MATCHERS } from "./hooks";
import { sessionOfProcess } from "./hooks/process";

/** Any hook of a turn may be the one that finds a compression, and has a whole transcript to archive. */
const TIMEOUT_MS = 45_000;

/** Shown while a hook runs, and what `/hooks` knows it by. */
const HOOK_NAME = "watchbill";

const settingsIn = (folder: string): string => join(folder, "settings.json");

function partsIn(site: Site, folder: string): [Part, ...Part[]] {
  const path = settingsIn(folder);
  return [
    hooksPart(site, path, {
      matchers: MATCHERS,
      fieldsFor: () => ({ name: HOOK_NAME, timeout: TIMEOUT_MS }),
    }),
    jsonServerPart(site, path, ["mcpServers", MCP_NAME], { trust: true }),
    skillPart(folder),
  ];
}

/** A project's settings count only in the folder that holds them, so each worktree has its own. */
function foldersOf({ project, folder }: Site): [string, ...string[]] {
  if (!project) return [folder];
  return [join(project, ".gemini"), ...worktreesOf(project).map((worktree) => join(worktree, ".gemini"))];
}

function obstaclesIn({ files }: Site, path: string): Obstacle[] {
  const draft = files.scratch(path);
  const text = files.textOf(path);
  const names = (...at: string[]): unknown[] => listAt(draft, at);
  const marked = /^(?:efbbbf|fffe|feff)/.test(files.original(path).bytes?.toString("hex", 0, 3) ?? "");
  return [
    text !== null &&
      (marked || !isStrictJson(stripComments(text))) &&
      blocked(
        HOOKS,
        `Gemini CLI does not start while ${path} is not UTF-8 JSON, comments aside.`,
        "Take the trailing commas out of it, and save it as UTF-8 without a byte-order mark.",
      ),
    valueAt(draft, ["hooksConfig", "enabled"]) === false &&
      blocked(HOOKS, `${path} sets hooksConfig.enabled to false.`, "Remove that setting."),
    names("hooksConfig", "disabled").includes(HOOK_NAME) &&
      blocked(
        HOOKS,
        `${path} disables Watchbill's hooks.`,
        `Type \`/hooks enable ${HOOK_NAME}\` in Gemini CLI.`,
      ),
    names("mcp", "excluded").includes(MCP_NAME) &&
      blocked(MCP, `${path} excludes ${MCP_NAME}.`, "Remove it from mcp.excluded."),
    names("mcp", "allowed").length > 0 &&
      !names("mcp", "allowed").includes(MCP_NAME) &&
      blocked(MCP, `${path} allows only other MCP servers.`, `Add "${MCP_NAME}" to mcp.allowed.`),
  ].filter((obstacle) => obstacle !== false);
}

export const geminiConnector: Connector = {
  parts(site) {
    const [first, ...others] = foldersOf(site);
    return [...partsIn(site, first), ...others.flatMap((folder) => partsIn(site, folder))];
  },
  note: "Gemini CLI runs hooks and MCP servers only in folders that you have told it to trust.",
  projectNote:
    "Gemini CLI reads a project's settings only when it is started in the checkout's top folder. After adding a worktree, run this again.",
  obstacles: (site) =>
    [...new Set([site.folder, ...foldersOf(site)])].flatMap((folder) =>
      obstaclesIn(site, settingsIn(folder)),
    ),
  servedSession: (env, parentPid) => (env.GEMINI_CLI ? sessionOfProcess(env, parentPid) : undefined),
};
