import type { NextRequest } from "next/server";
import NextAuth from "next-auth";
import type { Runtime } from "@/lib/core/context";
import { LIMITS } from "@/lib/limits/limits";
import { readBody } from "@/lib/rest/body";
import { respondWithError } from "@/lib/rest/respond";
import { nextAuthConfig } from "./next-auth-config";

/** Next calls every host localhost, and a redirect there would leave the cookie behind. */
function urlAsTyped(request: Request): URL {
  const { protocol, host, pathname, search } = new URL(request.url);
  const scheme = request.headers.get("x-forwarded-proto") === "https" ? "https:" : protocol;
  return new URL(`${scheme}//${request.headers.get("host") ?? host}${pathname}${search}`);
}

/** The refusal goes out at once but ends with the request, or a client that is still sending would lose it. */
async function whileDraining({ body }: Request, refusal: Response): Promise<Response> {
  const json = new Uint8Array(await refusal.arrayBuffer());
  const signal = AbortSignal.timeout(LIMITS.waitMs.afterRefusal);
  async function start(controller: ReadableStreamDefaultController): Promise<void> {
    controller.enqueue(json);
    // Cancelling would wait for the next bytes, which a client that has seen the status never sends.
    await body?.pipeTo(new WritableStream(), { signal, preventCancel: true }).catch(() => {});
    controller.close();
  }
  return new Response(new ReadableStream({ start }), refusal);
}

/** Serves next-auth's own routes, below /api/auth. */
export async function handleAuth(runtime: Runtime, request: Request): Promise<Response> {
  const { method, headers } = request;
  const body =
    method === "POST" ? await readBody(request, LIMITS.bodyBytes.form).catch(respondWithError) : undefined;
  if (body instanceof Response) return whileDraining(request, body);
  const { handlers } = NextAuth(nextAuthConfig(runtime, headers));
  const rebuilt = new Request(urlAsTyped(request), { method, headers, body }) as NextRequest;
  return method === "POST" ? handlers.POST(rebuilt) : handlers.GET(rebuilt);
}
