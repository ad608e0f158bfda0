import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { log } from "@/lib/core/log";
import { withoutCredentials } from "@/lib/core/log-errors";
import { type RequestScope, requestScope } from "@/lib/core/request-id";
import { countRequest } from "@/lib/operations/metrics/requests";
import { ROUTES } from "@/lib/rest/routes";
import { OTHER_ENDPOINTS } from "./api";
import { ADDRESS_HEADER } from "./request-facts";

type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

const ID_HEADER = "x-request-id";
const MAX_PATH = 200;
/** As nginx has it. */
const CLIENT_LEFT = 499;

const REST_PATHS = [...new Set(ROUTES.map(({ path }) => `/api/v1${path}`))];
const FIXED = new Set([...OTHER_ENDPOINTS.keys(), "/api/v1/openapi.json", ...REST_PATHS]);
const WITH_FIELDS = REST_PATHS.filter((route) => route.includes("{")).map((route) => ({
  route,
  pattern: new RegExp(`^${route.replace(/\{\w+\}/g, "[^/]*")}$`),
}));

/** One of a fixed set, whatever the path. */
function routeOf(given: string): string {
  const path = given.replace(/\/$/, "");
  if (FIXED.has(path)) return path;
  if (!path.startsWith("/api/")) return path.startsWith("/_next/") ? "static" : "page";
  if (path.startsWith("/api/auth/")) return "/api/auth";
  return WITH_FIELDS.find(({ pattern }) => pattern.test(path))?.route ?? "unknown";
}

/** Gives each request an id, counts it, and logs it when it ends: never its query, which holds links' tokens and searches. */
export function observed(handle: Handler): Handler {
  return (request, response) => {
    const began = performance.now();
    const { method = "", url = "" } = request;
    const path = url.split(/[?#]/, 1).join("");
    const route = routeOf(path);
    const requestId = randomUUID();
    const scope: RequestScope = { id: requestId };
    const count = countRequest(method, route);
    const peer = request.socket.remoteAddress;
    delete request.headers[ADDRESS_HEADER];
    response.setHeader(ID_HEADER, requestId);
    response.once("close", () => {
      const ms = performance.now() - began;
      const status = response.headersSent ? response.statusCode : CLIENT_LEFT;
      scope.id = undefined;
      count(status, ms / 1000);
      if (!log.isLevelEnabled("info")) return;
      const shown = withoutCredentials(path.slice(0, 2 * MAX_PATH)).slice(0, MAX_PATH);
      const address = request.headers[ADDRESS_HEADER] ?? peer;
      log.info(
        { requestId, method, path: shown, route, status, ms: Math.round(ms * 10) / 10, address },
        "request",
      );
    });
    return requestScope.run(scope, handle, request, response);
  };
}

/** Next prints a page's failure itself, with all that the error quotes. */
export function logPrintedErrors(): void {
  const print = console.error;
  console.error = (...values: unknown[]) => {
    const error = values.find((value) => value instanceof Error);
    if (error) log.error({ err: error }, "a page failed");
    else print(...values);
  };
}
