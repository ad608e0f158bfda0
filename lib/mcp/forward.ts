import {
  isJSONRPCErrorResponse,
  isJSONRPCResultResponse,
  McpError,
  type Request,
  type Result,
} from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import type { Connection } from "@/lib/client/connection";
import { ERROR_CODES, WatchbillError } from "@/lib/core/errors";

/** How a machine's token says whom it speaks for. */
export interface SeatHint {
  seat?: string;
  session?: string;
}

const refusalSchema = z.object({
  error: z.object({ code: z.enum(ERROR_CODES).catch("internal"), message: z.string() }),
});

export async function forward(
  { url, token }: Connection,
  { seat = "", session = "" }: SeatHint,
  request: Request,
  timeoutMs: number,
): Promise<Result> {
  const response = await fetch(`${url}/api/mcp`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${token}`,
      "content-type": "application/json",
      "x-watchbill-seat": encodeURIComponent(seat),
      "x-watchbill-session": encodeURIComponent(session),
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, ...request }),
    signal: AbortSignal.timeout(timeoutMs),
  }).catch((cause: unknown) => {
    throw new WatchbillError(
      "unavailable",
      `No Watchbill server answered at ${url}. Start it with \`watchbill serve\`, or set WATCHBILL_URL.`,
      { cause },
    );
  });
  const body: unknown = await response.json().catch(() => undefined);
  if (response.ok && isJSONRPCResultResponse(body)) return body.result;
  if (response.ok && isJSONRPCErrorResponse(body)) throw new McpError(body.error.code, body.error.message);

  const refusal = refusalSchema.safeParse(body).data?.error;
  throw new WatchbillError(
    refusal?.code ?? "unavailable",
    refusal?.message ?? `${url} answered ${response.status}, but not as Watchbill does. Check WATCHBILL_URL.`,
  );
}
