import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";

export function toolResult(value: object): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(value) }] };
}

/** Neo's shape. A failed tool call, unlike a protocol error, is shown to the model, which can then mend it. */
export function toolError({ code, message }: { code: string; message: string }): CallToolResult {
  return { ...toolResult({ error: code, code, message }), isError: true };
}
