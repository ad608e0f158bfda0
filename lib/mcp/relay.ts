import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
  McpError,
  type Request,
  type Result,
} from "@modelcontextprotocol/sdk/types.js";
import { locateServer } from "@/lib/client/connection";
import { isExcluded } from "@/lib/client/excluded";
import { localSettingsPath, readLocalSettings } from "@/lib/client/local-settings";
import type { Env } from "@/lib/core/context";
import { isWatchbillError, messageOf } from "@/lib/core/errors";
import { forward } from "./forward";
import { GREETING, SERVER_INFO } from "./greeting";
import { toolError } from "./result";

/** Under the minute after which MCP clients give up, so that the agent hears the reason. */
const CALL_MS = 45_000;
/** An agent's start waits for the list. */
const LIST_MS = 1500;

/** The agent that started this process. */
export interface Agent {
  env: Env;
  folder: string;
  seat?: string;
  /** Asked at each call, since one process serves one session after another. */
  session(): string | undefined;
}

function exclusion({ env, folder }: Agent): string | null {
  const reading = readLocalSettings(env);
  if (!isExcluded(env, reading, folder)) return null;
  return reading.unusable
    ? `${localSettingsPath(env)} is broken, so Watchbill does nothing. \`watchbill doctor\` says how to mend it.`
    : `Watchbill does nothing in ${folder}, which ${localSettingsPath(env)} excludes.`;
}

async function listTools(agent: Agent, request: Request): Promise<Result> {
  if (exclusion(agent)) return { tools: [] };
  try {
    // No session is named: a harness starts its MCP servers before anything has made the session known.
    return await forward(locateServer(agent.env, "machine"), { seat: agent.seat }, request, LIST_MS);
  } catch (error) {
    console.error(`watchbill: ${messageOf(error)}`);
    const [{ TOOLS }, { describeTool }] = await Promise.all([import("./tools"), import("./describe")]);
    return { tools: TOOLS.map(describeTool) };
  }
}

async function callTool(agent: Agent, request: Request): Promise<Result | CallToolResult> {
  const excluded = exclusion(agent);
  if (excluded) return toolError({ code: "forbidden", message: excluded });
  try {
    // Located each time, as a restarted server may have another port.
    const server = locateServer(agent.env, "machine");
    return await forward(server, { seat: agent.seat, session: agent.session() }, request, CALL_MS);
  } catch (error) {
    if (error instanceof McpError) throw error;
    return toolError({ code: isWatchbillError(error) ? error.code : "internal", message: messageOf(error) });
  }
}

/** Passes a client's calls to the server. It starts whatever state that is in, and a call says what is wrong. */
export async function relay(client: Transport, agent: Agent): Promise<void> {
  const server = new Server(
    SERVER_INFO,
    exclusion(agent) ? { capabilities: GREETING.capabilities } : GREETING,
  );
  server.setRequestHandler(ListToolsRequestSchema, (request) => listTools(agent, request));
  server.setRequestHandler(CallToolRequestSchema, (request) => callTool(agent, request));
  await server.connect(client);
}
