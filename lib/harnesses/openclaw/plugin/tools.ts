import { messageOf } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { httpRequest } from "@/lib/hooks/client/http";
import { connectionOf } from "@/lib/hooks/client/run";
import { openclawHooks } from "../hooks";
import { TOOL_PREFIX } from "../names";
import type { Gateway, Session } from "./gateway";
import type { Tool, ToolResult } from "./host";

export interface ListedTool {
  name: string;
  description: string;
  inputSchema: JsonObject;
}

const CALL_WITHIN_MS = 45_000;

async function call(
  { env }: Gateway,
  sessionId: string,
  name: string,
  input: JsonObject,
): Promise<ToolResult> {
  const { url, token } = connectionOf({ env, dialect: openclawHooks });
  const params = { name, arguments: input, _meta: { threadId: sessionId } };
  const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
  const { status, body } = await httpRequest(new URL(`${url}/api/mcp`), token, request, CALL_WITHIN_MS).catch(
    (cause: unknown) => {
      throw new Error(`The Watchbill server at ${url} ${messageOf(cause)}. Work on without it.`);
    },
  );
  const { result, error } = body.startsWith("{") ? JSON.parse(body) : ({} as JsonObject);
  if (!result) throw new Error(error?.message ?? `${url} answered ${status}, but not as Watchbill does.`);
  // OpenClaw marks a call as failed when it throws.
  if (result.isError) throw new Error(result.content[0]?.text);
  return { content: result.content, details: {} };
}

/** OpenClaw's own MCP client does not tell a server which session is calling, so the plugin makes the calls. */
export function toolsOf(gateway: Gateway, { sessionId }: Session, listed: readonly ListedTool[]): Tool[] {
  return listed.map(({ name, description, inputSchema }) => ({
    name: TOOL_PREFIX + name,
    label: `Watchbill: ${name}`,
    description,
    parameters: inputSchema,
    // Otherwise it is hidden behind tool search.
    catalogMode: "direct-only",
    execute: (_, input) => call(gateway, sessionId, name, input ?? {}),
  }));
}
