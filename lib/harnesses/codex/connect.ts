import { join } from "node:path";
import { removeTable, setTable, tableAt, tomlValueAt } from "@/lib/connect/edit/toml";
import { hooksPart, ownHooks } from "@/lib/connect/hook-entries";
import { isMcpArguments, mcpCommand } from "@/lib/connect/launcher";
import { MCP, MCP_LABEL, MCP_NAME_TAKEN } from "@/lib/connect/mcp-entry";
import type { Connector, Part, Site } from "@/lib/connect/model";
import { skillPart } from "@/lib/connect/skill";
import type { JsonObject } from "@/lib/core/json";
import { obstacles } from "./connect-obstacles";
import { configOf, foldersOf, hooksFileOf, SERVER, TRUST, trustedAs } from "./connect-places";
import { trustPath } from "./connect-trust";

const INJECTING_EVENTS = ["SessionStart", "UserPromptSubmit", "PostToolUse"];
/** Codex's estimate, by which it cuts a hook's text. */
const BYTES_PER_TOKEN = 4;
const LONGEST_SESSION_END = 3;

function fieldsFor(event: string, budget: number): JsonObject {
  if (event === "SessionEnd") return { timeout: LONGEST_SESSION_END };
  return INJECTING_EVENTS.includes(event)
    ? { additionalContextLimit: Math.ceil(budget / BYTES_PER_TOKEN) }
    : {};
}

function serverPart(site: Site, folder: string): Part {
  return {
    name: MCP,
    path: join(folder, "config.toml"),
    install(draft) {
      const known = tableAt(draft, SERVER);
      if (known && !isMcpArguments(tomlValueAt(draft, [...SERVER, "args"]))) {
        throw draft.fault(known.range[0], MCP_NAME_TAKEN);
      }
      setTable(draft, SERVER, { ...mcpCommand(site.launcher), default_tools_approval_mode: "approve" });
    },
    remove(draft) {
      if (isMcpArguments(tomlValueAt(draft, [...SERVER, "args"]))) removeTable(draft, SERVER, MCP_LABEL);
    },
  };
}

/** Only the user grants trust, in Codex. It goes when the hooks that it was given to go. */
function trustPart(site: Site): Part {
  return {
    name: TRUST,
    path: configOf(site),
    whenSound: "Codex trusts the hooks.",
    install() {},
    remove(draft) {
      for (const entry of ownHooks(site.files.scratch(hooksFileOf(site)), site.harness)) {
        for (const file of trustedAs(site))
          removeTable(draft, trustPath(file, entry), "trust in Watchbill's hook");
      }
    },
  };
}

export const codexConnector: Connector = {
  parts: (site) => [
    hooksPart(site, hooksFileOf(site), {
      keepPositions: true,
      fieldsFor: (event) => fieldsFor(event, site.budget),
    }),
    ...foldersOf(site).flatMap((folder) => [serverPart(site, folder), skillPart(folder)]),
    trustPart(site),
  ],
  projectNote:
    "Codex does not carry a project's settings into a new worktree. After adding one, run this again.",
  obstacles,
};
