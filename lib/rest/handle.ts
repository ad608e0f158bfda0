import { authenticate } from "@/lib/auth/authenticate";
import { checkAudience } from "@/lib/auth/permissions";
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

const PREFIX = "/api/v1";

function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch (cause) {
    throw new WatchbillError("invalid_input", "The path has a broken percent escape.", { cause });
  }
}

function pathFields(route: Route, path: string): Record<string, string> | null {
  const wanted = route.path.split("/");
  const given = path.split("/");
  if (wanted.length !== given.length) return null;
  const fields: Record<string, string> = {};
  for (const [index, part] of wanted.entries()) {
    const segment = given[index] ?? "";
    if (part.startsWith("{")) fields[part.slice(1, -1)] = decodeSegment(segment);
    else if (part !== segment) return null;
  }
  return fields;
}

async function ownFields(request: Request, route: Route): Promise<object> {
  const query = Object.fromEntries(new URL(request.url).searchParams);
  if (route.method === "GET" || route.method === "DELETE") return query;
  if (route.takesFile)
    return {
      ...query,
      file: { size: Number(request.headers.get("content-length")), bytes: request.body ?? [] },
    };
  const body = await readJsonBody(request, route.maxBodyBytes);
  if (typeof body === "object" && body !== null && !Array.isArray(body)) return body;
  throw new WatchbillError("invalid_input", "The request body must be a JSON object.");
}

function headerFields(request: Request, route: Route): object {
  const given = Object.entries(route.headers ?? {}).filter(([header]) => request.headers.has(header));
  return Object.fromEntries(given.map(([header, field]) => [field, request.headers.get(header)]));
}

async function dispatch(runtime: Runtime, request: Request): Promise<Response> {
  const path = new URL(request.url).pathname.slice(PREFIX.length).replace(/\/$/, "");
  if (path === "/openapi.json" && request.method === "GET") return respond(describeApi(ROUTES, PREFIX));

  const candidates = ROUTES.filter((route) => pathFields(route, path));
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
  const caller = await authenticate(runtime, request.headers, request.method);
  // A stranger's body is not worth reading.
  if (caller.kind === "anonymous")
    checkAudience(caller, route.operation.spec.allow, route.operation.spec.name);
  const input = {
    ...(await ownFields(request, route)),
    ...headerFields(request, route),
    ...pathFields(route, path),
  };
  const result = await route.operation.invoke(
    { ...runtime, caller, clockOffset, signal: request.signal },
    input,
  );
  return isDownload(route.operation.spec.output)
    ? respondWithDownload(result as Download)
    : respond(result, route.status);
}

export function handleRest(runtime: Runtime, request: Request): Promise<Response> {
  return dispatch(runtime, request).catch(respondWithError);
}
