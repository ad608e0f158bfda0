import { type ErrorCode, isWatchbillError } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import { explainRefusal, refusalIn } from "@/lib/core/store-refusal";

const STATUS: Record<ErrorCode, number> = {
  invalid_input: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
};

export function respond(body: unknown, status: number = 200, headers: Record<string, string> = {}): Response {
  return Response.json(body, { status, headers: { "cache-control": "no-store", ...headers } });
}

/** What a caller may be told. An unexpected error can quote stored text, so it goes to the log alone. */
export function publicError(thrown: unknown): { code: ErrorCode; message: string } {
  const error = explainRefusal(thrown);
  if (refusalIn(error)) log.warn({ err: error }, "requests are being refused");
  if (isWatchbillError(error)) return { code: error.code, message: error.message };
  log.error({ err: error }, "request failed");
  return { code: "internal", message: "Watchbill failed unexpectedly. The server's log has the cause." };
}

export function respondWithError(error: unknown): Response {
  const shown = publicError(error);
  const challenge: Record<string, string> =
    shown.code === "unauthenticated" ? { "www-authenticate": "Bearer" } : {};
  return respond({ error: shown }, STATUS[shown.code], challenge);
}
