import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";
import { listen } from "./ports";
import { queryPostgres } from "./postgres";
import { type ServerOptions, startServer } from "./server";

export const until = <T>(check: () => T | Promise<T>) =>
  vi.waitFor(check, { timeout: 60_000, interval: 100 });

/** A real server whose connections bear its name. It is stopped with the test. */
export async function startReplica(name: string, database: string, options: ServerOptions = {}) {
  const env = { ...options.env, WATCHBILL_DATABASE_URL: `${database}?application_name=${name}` };
  const server = await startServer({ ...options, env });
  onTestFinished(server.stop);
  const send = (method: string, path: string, body?: unknown, headers: Record<string, string> = {}) =>
    fetch(`${server.url}/api/v1${path}`, {
      method,
      headers: { "content-type": "application/json", ...headers },
      body: body === undefined || typeof body === "string" ? body : JSON.stringify(body),
    });
  /** Throws unless the request succeeds. */
  const as =
    (token: string) =>
    async (method: string, path: string, body?: unknown, headers: Record<string, string> = {}) => {
      const response = await send(method, path, body, { authorization: `Bearer ${token}`, ...headers });
      if (!response.ok) throw new Error(`${method} ${path} on ${name}: ${await response.text()}`);
      return response.json();
    };
  /** All that its change stream has said so far. */
  async function follow(token: string) {
    const heard = { text: "" };
    const { body } = await send("GET", "/changes", undefined, { authorization: `Bearer ${token}` });
    const sink = new WritableStream<string>({
      write(part) {
        heard.text += part;
      },
    });
    body!
      .pipeThrough(new TextDecoderStream())
      .pipeTo(sink)
      .catch(() => {});
    await until(() => heard.text.includes("event: ready") || Promise.reject(new Error("No stream yet.")));
    return heard;
  }
  return { ...server, name, send, as, follow };
}

export type Replica = Awaited<ReturnType<typeof startReplica>>;

/** Waits until one of them leads. Returns that one first. */
export function leaderFirst(database: string, ...replicas: Replica[]) {
  return until(async () => {
    const { rows } = await queryPostgres(
      database,
      `SELECT application_name AS name FROM pg_locks JOIN pg_stat_activity USING (pid)
       WHERE locktype = 'advisory' AND objid = 4748 AND granted`,
    );
    const leader = replicas.find(({ name }) => name === rows[0]?.name);
    if (!leader) throw new Error("None of them leads yet.");
    return [leader, ...replicas.filter((replica) => replica !== leader)] as [Replica, Replica];
  });
}

/** Takes webhooks at any path. While `held` is a promise, it answers none until that settles. */
export async function startReceiver() {
  const received: { path: string; body: string }[] = [];
  const server = createServer(async (request, response) => {
    received.push({ path: request.url!, body: await text(request) });
    await receiver.held;
    response.writeHead(204).end();
  });
  const url = await listen(server);
  onTestFinished(() => server.close().closeAllConnections());
  const receiver = {
    url,
    held: null as Promise<unknown> | null,
    at: (path: string) => received.filter((each) => each.path === path).map(({ body }) => JSON.parse(body)),
  };
  return receiver;
}
