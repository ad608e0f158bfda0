import { dirname, join } from "node:path";
import { objectOf, textOf } from "../fields";
import type { FileLayout, Surroundings } from "../file-layout";
import { sideObject } from "../side-file";
import { rowDump } from "./row-dump";
import { agentStore } from "./store";

/** `sessions.json` lists an agent's sessions by key, such as `agent:main:main`, and says which spawned which. */
function surroundings(path: string, sessionId: string): Surroundings {
  const index = sideObject(join(dirname(path), "sessions.json"));
  const own = Object.values(index).find((entry) => objectOf(entry).sessionId === sessionId);
  const key = textOf(objectOf(own).spawnedBy);
  const agent = /^agent:([\w-]+):/.exec(key)?.[1];
  const theirs =
    key in index || !agent ? index : sideObject(join(path, "../../..", agent, "sessions/sessions.json"));
  return { parentSessionId: textOf(objectOf(theirs[key]).sessionId) || undefined };
}

export const openclawLayout: FileLayout = {
  containers: [agentStore, rowDump],
  transcriptPaths: /\/openclaw-agent\.sqlite$/,
  sidecarPaths:
    /\.(?:trajectory\.jsonl|trajectory-path\.json|checkpoint\.[\da-f-]{8,36}\.jsonl|jsonl\.lock)(?:\.[^/]{1,99})?$/,
  ownPaths:
    /\/\.(?:openclaw|clawdbot)[\w-]*\/|\/agents\/[^/]+\/sessions\/[^/]+$|\.jsonl\.(?:reset|deleted)\./,
  surroundings,
};
