import {
  type JSONRPCMessage,
  JSONRPCMessageSchema,
  type JSONRPCRequest,
} from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import type { Connection } from "@/lib/client/connection";
import { ERROR_CODES, WatchbillError } from "@/lib/core/errors";

/** Under the minute after which MCP clients give up, so that the agent hears the reason. */
const TIMEOUT_MS = 45_000;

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
  request: JSONRPCRequest,
): Promise<JSONRPCMessage> {
  const response = await fetch(`${url}/api/mcp`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${token}`,
      "content-type": "application/json",
      "x-watchbill-seat": encodeURIComponent(seat),
      "x-watchbill-session": encodeURIComponent(session),
    },
    body: JSON.stringify(request),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((cause: unknown) => {
    throw new WatchbillError(
      "unavailable",
      `No Watchbill server answered at ${url}. Start it with \`watchbill serve\`, or set WATCHBILL_URL.`,
      { cause },
    );
  });
  const body: unknown = await response.json().catch(() => undefined);
  const answer = JSONRPCMessageSchema.safeParse(body).data;
  if (response.ok && answer) return answer;

  const refusal = refusalSchema.safeParse(body).data?.error;
  throw new WatchbillError(
    refusal?.code ?? "unavailable",
    refusal?.message ?? `${url} answered ${response.status}, but not as Watchbill does. Check WATCHBILL_URL.`,
  );
}
