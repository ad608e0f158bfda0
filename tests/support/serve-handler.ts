import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { listen } from "./ports";

/** A route's handler on a socket of its own, without Next. */
export async function serveHandler(handle: (request: Request) => Promise<Response>) {
  const server = createServer(async (incoming, outgoing) => {
    const { method } = incoming;
    const body = method === "POST" ? new Uint8Array(await buffer(incoming)) : undefined;
    const headers = incoming.headers as Record<string, string>;
    const response = await handle(new Request(`http://127.0.0.1${incoming.url}`, { method, headers, body }));
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text());
  });
  const url = await listen(server);
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  return { url, stop };
}
