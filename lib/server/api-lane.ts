import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream as NodeStream } from "node:stream/web";
import type { Runtime } from "@/lib/core/context";
import { handleApi } from "./api";

/** In development only the hooks skip Next, whose first load of a route takes longer than a hook waits. */
export function skipsNext({ url = "" }: IncomingMessage, dev: boolean): boolean {
  return dev ? url.startsWith("/api/v1/hooks") : /^\/api\/(?!auth\/)/.test(url);
}

function webRequest(incoming: IncomingMessage, signal: AbortSignal): Request {
  const { method = "GET", url, headers } = incoming;
  return new Request(`http://localhost${url}`, {
    method,
    headers: Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]),
    body: method === "GET" || method === "HEAD" ? null : (Readable.toWeb(incoming) as ReadableStream),
    duplex: "half",
    signal,
  } as RequestInit);
}

/** REST and MCP without Next, whose routing takes longer than most answers. */
export async function answerApiRequest(
  runtime: Runtime,
  incoming: IncomingMessage,
  outgoing: ServerResponse,
): Promise<void> {
  const left = new AbortController();
  outgoing.once("close", () => outgoing.writableFinished || left.abort());
  const response = await handleApi(runtime, webRequest(incoming, left.signal));
  outgoing.statusCode = response.status;
  outgoing.setHeaders(response.headers);
  if (!response.body || incoming.method === "HEAD") {
    outgoing.end();
    return response.body?.cancel();
  }
  const type = response.headers.get("content-type") ?? "";
  if (type.startsWith("application/json") && !response.headers.has("content-disposition")) {
    outgoing.end(Buffer.from(await response.arrayBuffer()));
    return;
  }
  await pipeline(Readable.fromWeb(response.body as NodeStream), outgoing).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code !== "ERR_STREAM_PREMATURE_CLOSE") throw error;
  });
}
