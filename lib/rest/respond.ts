import { type ErrorCode, isWatchbillError } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import { readyJsonOf, withReadyJson } from "@/lib/core/ready-json";
import { currentRequestId } from "@/lib/core/request-id";
import { explainRefusal, refusalIn } from "@/lib/core/store-refusal";
import type { TooManyRequests } from "@/lib/limits/too-many";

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
  const init = {
    status,
    headers: { "content-type": "application/json", "cache-control": "no-store", ...headers },
  };
  const ready = readyJsonOf(body);
  if (!ready) return Response.json(body, init);
  // Given the bytes themselves, a response would copy them, and again for whoever reads it.
  const stream = new ReadableStream({
    start(controller) {
      controller.enqueue(ready);
      controller.close();
    },
  });
  return withReadyJson(new Response(stream, init), () => ready);
}

/** What a caller may be told. An unexpected error can quote stored text, so it goes to the log alone. */
export function publicError(thrown: unknown): { code: ErrorCode; message: string } {
  const error = explainRefusal(thrown);
  if (refusalIn(error)) log.warn({ err: error }, "requests are being refused");
  if (isWatchbillError(error)) return { code: error.code, message: error.message };
  log.error({ err: error }, "request failed");
  const id = currentRequestId();
  const where = id ? `, under the request id ${id}` : "";
  return {
    code: "internal",
    message: `Watchbill failed unexpectedly. The server's log has the cause${where}.`,
  };
}

/** Other answers, files and change streams, are sent as they are made. */
export function isWholeJson({ headers }: Response): boolean {
  const type = headers.get("content-type") ?? "";
  return type.startsWith("application/json") && !headers.has("content-disposition");
}

function adviceFor(code: ErrorCode, error: unknown): Record<string, string> {
  if (code === "unauthenticated") return { "www-authenticate": "Bearer" };
  if (code !== "rate_limited" && code !== "unavailable") return {};
  const { retryAfterSeconds = 1 } = error as Partial<TooManyRequests>;
  return { "retry-after": String(retryAfterSeconds) };
}

export function respondWithError(error: unknown): Response {
  const shown = publicError(error);
  return respond({ error: shown }, STATUS[shown.code], adviceFor(shown.code, error));
}
