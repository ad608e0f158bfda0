import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { z } from "zod";
import type { Caller } from "@/lib/auth/caller";
import { narrowToSeat } from "@/lib/auth/seat-headers";
import { bearerToken, callerOfToken } from "@/lib/auth/token-caller";
import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { readJsonBody } from "@/lib/rest/body";
import { respond, respondWithError } from "@/lib/rest/respond";
import { whileAdmitted } from "@/lib/rest/while-admitted";
import { createMcpServer } from "./server";

/** Codex names the calling session in each tool call, since one client serves many. */
const namesThread = z.object({
  params: z.object({ _meta: z.object({ threadId: z.string().min(1).max(200) }) }),
});

/** A token, never the browser's cookie. */
function tokenOf(headers: Headers): string {
  const token = bearerToken(headers);
  if (token) return token;
  throw new WatchbillError(
    "unauthenticated",
    "Send a seat's token as `Authorization: Bearer TOKEN`. `watchbill seat add` makes one.",
  );
}

async function answer(
  runtime: Runtime,
  request: Request,
  holder: Caller,
  lost: AbortSignal,
): Promise<Response> {
  if (request.method !== "POST") {
    const message = "This MCP server keeps no sessions and no stream. Send each message by POST.";
    return respond({ error: { code: "invalid_input", message } }, 405, { allow: "POST" });
  }
  const parsedBody = await readJsonBody(request);
  lost.throwIfAborted();
  if (Array.isArray(parsedBody)) {
    throw new WatchbillError("invalid_input", "MCP no longer has batches. Send one message in each request.");
  }

  const headers = new Headers(request.headers);
  const threadId = namesThread.safeParse(parsedBody).data?.params._meta.threadId;
  if (threadId) headers.set("x-watchbill-session", encodeURIComponent(threadId.toWellFormed()));
  // The answer is always JSON, so a client need not also accept a stream.
  headers.set("accept", "application/json, text/event-stream");

  const server = createMcpServer({ ...runtime, caller: await narrowToSeat(runtime, holder, headers) });
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    return await transport.handleRequest(new Request(request.url, { method: "POST", headers }), {
      parsedBody,
    });
  } finally {
    await server.close();
  }
}

async function dispatch(runtime: Runtime, request: Request): Promise<Response> {
  const holder = await callerOfToken(runtime, tokenOf(request.headers));
  return whileAdmitted(runtime, request, holder, ({ lost }) => answer(runtime, request, holder, lost));
}

/** Stateless streamable HTTP: each request is authenticated, and has a server of its own. */
export function handleMcp(runtime: Runtime, request: Request): Promise<Response> {
  return dispatch(runtime, request).catch(respondWithError);
}
