import type { JsonObject } from "@/lib/core/json";
import { PLUGIN_FILES, PLUGIN_ID, TOOL_PREFIX } from "../names";

const LAUNCHER = ["node", "script", "home"];

export function manifestOf(toolNames: readonly string[]): JsonObject {
  const tools = toolNames.map((name) => TOOL_PREFIX + name);
  return {
    id: PLUGIN_ID,
    name: "Watchbill",
    description:
      "A brief after each compaction, and the team's memory and mail. Written by `watchbill connect`.",
    activation: { onStartup: true },
    contracts: { tools, agentToolResultMiddleware: ["openclaw"] },
    // A tool profile leaves out a plugin's tools unless they name it.
    toolMetadata: Object.fromEntries(
      tools.map((name) => [name, { profiles: ["coding", "messaging", "full"] }]),
    ),
    configSchema: {
      type: "object",
      properties: Object.fromEntries(LAUNCHER.map((name) => [name, { type: "string" }])),
    },
  };
}

export function packageOf(version: string): JsonObject {
  const openclaw = { extensions: [`./${PLUGIN_FILES.code}`] };
  return { name: PLUGIN_ID, version, private: true, type: "module", openclaw };
}
