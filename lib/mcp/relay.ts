import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  ErrorCode,
  isJSONRPCRequest,
  type JSONRPCMessage,
  type JSONRPCRequest,
} from "@modelcontextprotocol/sdk/types.js";
import { locateServer } from "@/lib/client/connection";
import type { Env } from "@/lib/core/context";
import { isWatchbillError, messageOf } from "@/lib/core/errors";
import { forward, type SeatHint } from "./forward";
import { toolError } from "./result";

async function answer(env: Env, hint: SeatHint, request: JSONRPCRequest): Promise<JSONRPCMessage> {
  const isCall = request.method === "tools/call";
  try {
    // Located each time, as a restarted server may have another port. Only a call names the session:
    // a harness starts its MCP servers before it has written the transcript that makes it known.
    return await forward(locateServer(env, "machine"), isCall ? hint : { seat: hint.seat }, request);
  } catch (error) {
    const reply = { jsonrpc: "2.0", id: request.id } as const;
    const message = messageOf(error);
    return isCall
      ? { ...reply, result: toolError({ code: isWatchbillError(error) ? error.code : "internal", message }) }
      : { ...reply, error: { code: ErrorCode.InternalError, message } };
  }
}

/**
 * Passes a client's requests to the running server. Throws if that is down, or refuses the token or the seat.
 * Once started it outlives an outage, and each call says what is wrong.
 */
export async function relay(client: Transport, env: Env, hint: SeatHint): Promise<void> {
  await forward(locateServer(env, "machine"), { seat: hint.seat }, { jsonrpc: "2.0", id: 0, method: "ping" });
  client.onmessage = async (message) => {
    // A server without sessions has no use for a notification.
    if (isJSONRPCRequest(message)) await client.send(await answer(env, hint, message));
  };
  await client.start();
}
