import type { IncomingMessage, ServerResponse } from "node:http";
import type { Runtime } from "@/lib/core/context";
import { handleApi } from "./api";
import { bodyOf } from "./inbound";
import { sendResponse } from "./outbound";
import { isApiPath } from "./request-facts";

/** In development Next has all of /api but the hooks, since its first load of a route takes longer than a hook waits. */
export function skipsNext({ url = "" }: IncomingMessage, dev: boolean): boolean {
  return isApiPath(url) && !(dev && /^\/api\/(?!v1\/hooks)/.test(url));
}

function webRequest(incoming: IncomingMessage, signal: AbortSignal): Request {
  const { method = "GET", url, headers } = incoming;
  return new Request(`http://localhost${url}`, {
    method,
    headers: Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]),
    body: method === "GET" || method === "HEAD" ? null : bodyOf(incoming),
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
  await sendResponse(outgoing, await handleApi(runtime, webRequest(incoming, left.signal)));
}
