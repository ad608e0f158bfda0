import type { JsonObject } from "@/lib/core/json";
import { type JsonPath, nodeAt, valueAt } from "./edit/json-read";
import { removeValue, setValue } from "./edit/json-write";
import { isMcpArguments, mcpCommand } from "./launcher";
import { MCP, MCP_LABEL, MCP_NAME_TAKEN } from "./mcp-entry";
import type { Part, Site } from "./model";

/** Watchbill's stdio MCP server in a JSON file, with the harness's own `fields`. Those that a user adds stay. */
export function jsonServerPart(site: Site, path: string, at: JsonPath, fields: JsonObject): Part {
  const server = { type: "stdio", ...mcpCommand(site.launcher), ...fields };
  return {
    name: MCP,
    path,
    install(draft) {
      const known = nodeAt(draft, at);
      if (!known) setValue(draft, at, server);
      else if (!isMcpArguments(valueAt(draft, [...at, "args"])))
        throw draft.fault(known.offset, MCP_NAME_TAKEN);
      else for (const [key, value] of Object.entries(server)) setValue(draft, [...at, key], value);
    },
    remove(draft) {
      if (isMcpArguments(valueAt(draft, [...at, "args"]))) removeValue(draft, at, MCP_LABEL);
    },
  };
}
