import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import type { Runtime } from "@/lib/core/context";
import { handleRest } from "@/lib/rest/handle";

export function isHookRequest({ method, url = "" }: IncomingMessage): boolean {
  return method === "POST" && (url === "/api/v1/hooks" || url === "/api/v1/hooks/receipts");
}

/** The same route without Next, whose routing takes longer than the answer, and whose first load longer than a hook waits. */
export async function answerHookRequest(
  runtime: Runtime,
  incoming: IncomingMessage,
  outgoing: ServerResponse,
): Promise<void> {
  const request = new Request(`http://localhost${incoming.url}`, {
    method: "POST",
    headers: Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]),
    body: Readable.toWeb(incoming) as ReadableStream,
    duplex: "half",
  } as RequestInit);
  const response = await handleRest(runtime, request);
  const body = await response.text();
  outgoing.statusCode = response.status;
  outgoing.setHeaders(response.headers).end(body);
}
