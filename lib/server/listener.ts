import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { messageOf, WatchbillError } from "@/lib/core/errors";
import { HTTP_LIMITS } from "@/lib/limits/limits";

/** How long requests under way get to finish when the server stops. */
const GRACE_MS = 2_000;
/** Longer than a proxy's, so that the proxy is the one to close an idle connection. */
const KEEP_ALIVE_MS = 76_000;
const MAX_LISTENERS = 20;

export interface Listener {
  server: Server;
  port: number;
  close(): Promise<void>;
}

function explain(error: unknown, host: string, port: number): string {
  switch ((error as NodeJS.ErrnoException).code) {
    case "EADDRINUSE":
      return `Port ${port} is already in use, perhaps by another Watchbill. Stop that program, or choose another port with --port or WATCHBILL_PORT.`;
    case "EACCES":
      return `This user may not listen on port ${port}. Choose one above 1023 with --port.`;
    case "EADDRNOTAVAIL":
    case "ENOTFOUND":
    case "EAI_AGAIN":
      return `"${host}" is not an address of this machine. Give --host one that is, or 0.0.0.0 for all of them.`;
    default:
      return `Cannot listen on ${host}, port ${port}: ${messageOf(error)}. Check --host and --port.`;
  }
}

/** A page's stream of changes, or a waiter's or collector's long poll. */
function onlyListens(response: ServerResponse): boolean {
  const isStream = String(response.getHeader("content-type")).startsWith("text/event-stream");
  return isStream || /^\/api\/v1\/(?:hooks|collector)\/wait$/.test(response.req.url ?? "");
}

export async function listen(host: string, port: number): Promise<Listener> {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS, ...HTTP_LIMITS });
  const underWay = new Set<ServerResponse>();
  server.on("request", (_request, response) => {
    // Each layer listens for its end, and a stream's pipeline several times.
    response.setMaxListeners(MAX_LISTENERS);
    underWay.add(response);
    response.once("close", () => underWay.delete(response));
  });
  await once(server.listen(port, host), "listening").catch((cause: unknown) => {
    throw new WatchbillError("unavailable", explain(cause, host, port), { cause });
  });

  async function close(): Promise<void> {
    server.close();
    const signal = AbortSignal.timeout(GRACE_MS);
    const finite = [...underWay].filter((response) => !onlyListens(response));
    await Promise.allSettled(finite.map((response) => once(response, "close", { signal })));
    server.closeAllConnections();
  }
  return { server, port: (server.address() as AddressInfo).port, close };
}
