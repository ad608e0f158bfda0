import { createServer, type IncomingHttpHeaders } from "node:http";
import { text } from "node:stream/consumers";
import { listen } from "./ports";

/** Receives wakes on loopback. It accepts them at every path but /broken. */
export async function startWebhookListener() {
  const received: { path?: string; headers: IncomingHttpHeaders; body: string }[] = [];
  const server = createServer(async (request, response) => {
    received.push({ path: request.url, headers: request.headers, body: await text(request) });
    response.writeHead(request.url === "/broken" ? 503 : 204).end();
  });
  const url = await listen(server);
  return { url, received, close: () => server.close().closeAllConnections() };
}
