import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";

export function toolResult(value: object): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(value) }] };
}

/** Neo's shape. A failed tool call, unlike a protocol error, is shown to the model, which can then mend it. */
export function toolError({ code, message }: { code: string; message: string }): CallToolResult {
  return { ...toolResult({ error: code, code, message }), isError: true };
}

export const NO_SEAT =
  "Watchbill cannot tell which seat you are. Set WATCHBILL_SEAT to a seat's name, or WATCHBILL_TOKEN to a token from `watchbill seat add`, in this MCP server's settings.";
