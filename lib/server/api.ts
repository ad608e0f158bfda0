import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { handleMcp } from "@/lib/mcp/handle";
import { streamChanges } from "@/lib/rest/change-stream";
import { handleRest } from "@/lib/rest/handle";
import { answerMetrics } from "@/lib/rest/metrics";
import { respond, respondWithError } from "@/lib/rest/respond";
import { requireReady } from "./readiness";

type Handler = (runtime: Runtime, request: Request) => Promise<Response>;

const answerHealth: Handler = (runtime) =>
  requireReady(runtime).then(() => respond({ status: "ok" }), respondWithError);

function onlyGet(handler: Handler): Handler {
  const error = { code: "invalid_input", message: "This route takes GET." };
  return async (runtime, request) =>
    ["GET", "HEAD"].includes(request.method)
      ? handler(runtime, request)
      : respond({ error }, 405, { allow: "GET" });
}

/** What is answered besides the REST routes, the pages and sign-in. */
export const OTHER_ENDPOINTS: ReadonlyMap<string, Handler> = new Map([
  ["/api/healthz", onlyGet(answerHealth)],
  ["/api/mcp", handleMcp],
  ["/api/metrics", onlyGet(answerMetrics)],
  ["/api/v1/changes", onlyGet(streamChanges)],
  // Where Prometheus looks unless it is told otherwise.
  ["/metrics", onlyGet(answerMetrics)],
]);

export async function handleApi(runtime: Runtime, request: Request): Promise<Response> {
  const path = new URL(request.url).pathname.replace(/\/$/, "");
  const handler = OTHER_ENDPOINTS.get(path) ?? (path.startsWith("/api/v1/") ? handleRest : null);
  if (handler) return handler(runtime, request);
  return respondWithError(
    new WatchbillError("not_found", "There is no such route. /api/v1/openapi.json lists them."),
  );
}
