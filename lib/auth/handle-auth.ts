import type { NextRequest } from "next/server";
import NextAuth from "next-auth";
import type { Runtime } from "@/lib/core/context";
import { readBody } from "@/lib/rest/body";
import { nextAuthConfig } from "./next-auth-config";

const MAX_FORM_BYTES = 16 * 1024;

/** Next calls every host localhost, and a redirect there would leave the cookie behind. */
function urlAsTyped(request: Request): URL {
  const { protocol, host, pathname, search } = new URL(request.url);
  const scheme = request.headers.get("x-forwarded-proto") === "https" ? "https:" : protocol;
  return new URL(`${scheme}//${request.headers.get("host") ?? host}${pathname}${search}`);
}

/** Serves next-auth's own routes, below /api/auth. */
export async function handleAuth(runtime: Runtime, request: Request): Promise<Response> {
  const { method, headers } = request;
  const body = method === "POST" ? await readBody(request, MAX_FORM_BYTES) : undefined;
  if (body === null) {
    const message = `The form is over ${MAX_FORM_BYTES / 1024} KB.`;
    return Response.json({ error: { code: "too_large", message } }, { status: 413 });
  }
  const { handlers } = NextAuth(nextAuthConfig(runtime, headers));
  const rebuilt = new Request(urlAsTyped(request), { method, headers, body }) as NextRequest;
  return method === "POST" ? handlers.POST(rebuilt) : handlers.GET(rebuilt);
}
