import type { NextRequest } from "next/server";
import NextAuth from "next-auth";
import type { Runtime } from "@/lib/core/context";
import { nextAuthConfig } from "./next-auth-config";

const MAX_FORM_BYTES = 16 * 1024;

/** Next calls every host localhost, and a redirect there would leave the cookie behind. */
function urlAsTyped(request: Request): URL {
  const { protocol, host, pathname, search } = new URL(request.url);
  const scheme = request.headers.get("x-forwarded-proto") === "https" ? "https:" : protocol;
  return new URL(`${scheme}//${request.headers.get("host") ?? host}${pathname}${search}`);
}

async function readForm(request: Request): Promise<Blob | null> {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  const reader = request.body?.getReader();
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    size += part.value.length;
    if (size > MAX_FORM_BYTES) return null;
    parts.push(part.value);
  }
  return new Blob(parts);
}

/** Serves next-auth's own routes, below /api/auth. */
export async function handleAuth(runtime: Runtime, request: Request): Promise<Response> {
  const { method, headers } = request;
  const body = method === "POST" ? await readForm(request) : undefined;
  if (body === null) {
    const message = `The form is over ${MAX_FORM_BYTES / 1024} KB.`;
    return Response.json({ error: { code: "too_large", message } }, { status: 413 });
  }
  const { handlers } = NextAuth(nextAuthConfig(runtime, headers));
  const rebuilt = new Request(urlAsTyped(request), { method, headers, body }) as NextRequest;
  return method === "POST" ? handlers.POST(rebuilt) : handlers.GET(rebuilt);
}
