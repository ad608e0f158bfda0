import type { IncomingMessage, ServerResponse } from "node:http";
import type { RateLimiter } from "@/lib/limits/rate";
import { respondWithError } from "@/lib/rest/respond";
import { sendResponse } from "./outbound";
import { ADDRESS_HEADER } from "./request-facts";

/** Counts a request against its sender's rate. False when it is over, and has been answered, or the client has left. */
export async function meter(
  limiter: RateLimiter,
  { url, headers }: IncomingMessage,
  response: ServerResponse,
): Promise<boolean> {
  const { authorization = "", cookie = "", host = "" } = headers;
  try {
    const release = await limiter({
      address: String(headers[ADDRESS_HEADER]),
      headers: new Headers({ authorization, cookie, host }),
      isHealthCheck: url === "/api/healthz",
    });
    if (response.closed) release();
    else response.once("close", release);
    return !response.closed;
  } catch (error) {
    await sendResponse(response, respondWithError(error));
    return false;
  }
}
