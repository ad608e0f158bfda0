import { identify } from "@/lib/auth/authenticate";
import { isAmong } from "@/lib/auth/permissions";
import type { Runtime } from "@/lib/core/context";
import { type Download, isDownload } from "@/lib/core/download";
import { WatchbillError } from "@/lib/core/errors";
import { measureClock } from "@/lib/machines/clock/measure";
import { readJsonBody } from "./body";
import { respondWithDownload } from "./download";
import { describeApi } from "./openapi";
import { respond, respondWithError } from "./respond";
import type { Route } from "./route";
import { ROUTES } from "./routes";
import { whileAdmitted } from "./while-admitted";

const PREFIX = "/api/v1";
const PATTERNS = ROUTES.map((route) => ({ route, parts: route.path.split("/") }));

/** Anyone may ask for it, and it is slow to make. */
let description: object | undefined;

function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch (cause) {
    throw new WatchbillError("invalid_input", "The path has a broken percent escape.", { cause });
  }
}

function routesAt(given: readonly string[]): Route[] {
  const fits = (part: string, index: number): boolean => part.startsWith("{") || part === given[index];
  return PATTERNS.filter(({ parts }) => parts.length === given.length && parts.every(fits)).map(
    ({ route }) => route,
  );
}

function pathFields(route: Route, given: readonly string[]): Record<string, string> {
  const named = [...route.path.split("/").entries()].filter(([, part]) => part.startsWith("{"));
  return Object.fromEntries(
    named.map(([index, part]) => [part.slice(1, -1), decodeSegment(given[index] ?? "")]),
  );
}

async function* bytesUntil(lost: AbortSignal, { body }: Request): AsyncGenerator<Uint8Array> {
  for await (const part of body ?? []) {
    lost.throwIfAborted();
    yield part;
  }
}

async function ownFields(request: Request, route: Route, lost: AbortSignal): Promise<object> {
  const query = Object.fromEntries(new URL(request.url).searchParams);
  if (route.method === "GET" || route.method === "DELETE") return query;
  if (route.takesFile) {
    const size = Number(request.headers.get("content-length"));
    return { ...query, file: { size, bytes: bytesUntil(lost, request) } };
  }
  const body = await readJsonBody(request, route.maxBodyBytes);
  // A body can be held back until after its token is revoked.
  lost.throwIfAborted();
  if (typeof body === "object" && body !== null && !Array.isArray(body)) return body;
  throw new WatchbillError("invalid_input", "The request body must be a JSON object.");
}

function headerFields(request: Request, route: Route): object {
  const given = Object.entries(route.headers ?? {}).filter(([header]) => request.headers.has(header));
  return Object.fromEntries(given.map(([header, field]) => [field, request.headers.get(header)]));
}

async function dispatch(runtime: Runtime, request: Request): Promise<Response> {
  const path = new URL(request.url).pathname.slice(PREFIX.length).replace(/\/$/, "");
  if (path === "/openapi.json" && request.method === "GET") {
    description ??= describeApi(ROUTES, PREFIX);
    return respond(description);
  }

  const segments = path.split("/");
  const candidates = routesAt(segments);
  if (candidates.length === 0) {
    throw new WatchbillError("not_found", `There is no such route. ${PREFIX}/openapi.json lists them.`);
  }
  const route = candidates.find(({ method }) => method === request.method);
  if (!route) {
    const allow = candidates.map(({ method }) => method).join(", ");
    return respond({ error: { code: "invalid_input", message: `This route takes ${allow}.` } }, 405, {
      allow,
    });
  }

  const clockOffset = measureClock(request.headers);
  const { holder, caller } = await identify(runtime, request.headers, request.method);
  const { spec, invoke } = route.operation;
  return whileAdmitted(runtime, request, holder, async ({ lost, ended }) => {
    // The body of one whom the operation is about to refuse is not worth reading.
    const own = isAmong(caller, spec.allow) ? await ownFields(request, route, lost) : {};
    const input = { ...own, ...headerFields(request, route), ...pathFields(route, segments) };
    const result = await invoke({ ...runtime, caller, signal: ended, clockOffset }, input);
    return isDownload(spec.output) ? respondWithDownload(result as Download) : respond(result, route.status);
  });
}

export function handleRest(runtime: Runtime, request: Request): Promise<Response> {
  return dispatch(runtime, request).catch(respondWithError);
}
