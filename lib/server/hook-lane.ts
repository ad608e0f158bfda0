import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import type { Runtime } from "@/lib/core/context";
import { handleRest } from "@/lib/rest/handle";

export function isHookRequest({ method, url = "" }: IncomingMessage): boolean {
  return method === "POST" && /^\/api\/v1\/hooks(?:\/(?:receipts|wait|wake))?$/.test(url);
}

/** The same route without Next, whose routing takes longer than the answer, and whose first load longer than a hook waits. */
export async function answerHookRequest(
  runtime: Runtime,
  incoming: IncomingMessage,
  outgoing: ServerResponse,
): Promise<void> {
  const left = new AbortController();
  outgoing.once("close", () => left.abort());
  const request = new Request(`http://localhost${incoming.url}`, {
    method: "POST",
    headers: Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]),
    body: Readable.toWeb(incoming) as ReadableStream,
    duplex: "half",
    signal: left.signal,
  } as RequestInit);
  const response = await handleRest(runtime, request);
  const body = await response.text();
  outgoing.statusCode = response.status;
  outgoing.setHeaders(response.headers).end(body);
}
