import {
  isJSONRPCResultResponse,
  JSONRPCResponseSchema,
  McpError,
  type Request,
  type Result,
} from "@modelcontextprotocol/sdk/types.js";
import type { Connection } from "@/lib/client/connection";
import { exchange } from "@/lib/client/exchange";

/** How a machine's token says whom it speaks for. */
export interface SeatHint {
  seat?: string;
  session?: string;
}

export async function forward(
  server: Connection,
  { seat = "", session = "" }: SeatHint,
  request: Request,
  timeoutMs: number,
): Promise<Result> {
  const headers = {
    "x-watchbill-seat": encodeURIComponent(seat),
    "x-watchbill-session": encodeURIComponent(session),
  };
  const body = { jsonrpc: "2.0", id: 1, ...request };
  const answer = await exchange(
    server,
    { method: "POST", path: "/api/mcp", headers, body, timeoutMs },
    JSONRPCResponseSchema,
  );
  if (isJSONRPCResultResponse(answer)) return answer.result;
  throw new McpError(answer.error.code, answer.error.message);
}
