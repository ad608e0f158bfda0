import type { IncomingMessage } from "node:http";
import { messageOf } from "@/lib/core/errors";
import { listen } from "@/lib/server/listener";

export const LOOPBACK = "127.0.0.1";

export interface Answer {
  status?: number;
  headers?: Record<string, number>;
  /** Text is sent as plain text, and anything else as JSON. */
  body: string | object;
}

export interface LocalServer {
  url: string;
  close(): Promise<void>;
}

/** For the stand-ins, on a free port of the loopback address. */
export async function serveLocally(
  answer: (request: IncomingMessage, url: string) => Promise<Answer>,
): Promise<LocalServer> {
  const { server, port, close } = await listen(LOOPBACK, 0);
  const url = `http://${LOOPBACK}:${port}`;
  server.on("request", async (request, response) => {
    const {
      status = 200,
      headers,
      body,
    } = await answer(request, url).catch(
      (error: unknown): Answer => ({ status: 400, body: { message: messageOf(error) } }),
    );
    const isText = typeof body === "string";
    response.writeHead(status, {
      "content-type": isText ? "text/plain; charset=utf-8" : "application/json",
      "x-content-type-options": "nosniff",
      ...headers,
    });
    response.end(isText ? body : JSON.stringify(body));
  });
  return { url, close };
}
