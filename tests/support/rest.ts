import type { Runtime } from "@/lib/core/context";
import { handleRest } from "@/lib/rest/handle";

/** Calls the REST handler as the route file does. `path` is below /api/v1. */
export function restClient(runtime: Runtime, token?: string) {
  return async (method: string, path: string, body?: unknown, headers: Record<string, string> = {}) => {
    const request = new Request(`http://127.0.0.1/api/v1${path}`, {
      method,
      headers: { ...(token ? { authorization: `Bearer ${token}` } : {}), ...headers },
      body: body === undefined || typeof body === "string" ? body : JSON.stringify(body),
    });
    const response = await handleRest(runtime, request);
    const isJson = response.headers.get("content-type")?.startsWith("application/json");
    return { status: response.status, body: await (isJson ? response.json() : response.text()) };
  };
}
