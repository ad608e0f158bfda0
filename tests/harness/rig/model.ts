import { createServer, type IncomingHttpHeaders } from "node:http";
import { json } from "node:stream/consumers";
import { listen } from "../../support/ports";
import type { Json } from "./program";
import { until } from "./until";

export interface ModelRequest {
  /** `aside` is the program's own business, such as a title for the session. */
  kind: "turn" | "summary" | "aside";
  sessionId: string;
  /** The instructions and the conversation, as the model reads them. */
  text: string;
  /** What hooks have added to the conversation, oldest first. The program's own notes may trail each. */
  injected: string[];
  /** The result of the conversation's last tool call. */
  toolResult: string | null;
}

export type Reply = ({ say: string } | { shell: string } | { tool: string; input?: object }) & {
  /** The context size that the reply reports. */
  tokens?: number;
  /** An HTTP error to answer with instead. */
  status?: number;
  /** That error's body. */
  error?: object;
};

/** A function runs while the agent waits for the model, so it can act in the middle of a turn. */
export type Step = Reply | ((request: ModelRequest) => Reply | Promise<Reply>);

/** One vendor's streaming API. */
export interface Wire {
  path: string | RegExp;
  read(body: Json, headers: IncomingHttpHeaders): ModelRequest;
  /** For an API that does not name its events, or does not always stream. */
  encode?(events: Json[], path: string): { type: string; body: string };
  events(reply: Reply & { tokens: number }, id: string, body: Json): ({ type: string } & Json)[];
}

/** As lossy as can be, so that whatever the model knows afterwards came from elsewhere. */
export const SUMMARY = "Some work was done.";
const UNSCRIPTED = "Nothing is scripted for this request.";
const USUAL_TOKENS = 12_500;

/** Every string in a JSON value, a line each. */
export function stringsIn(value: unknown): string {
  if (typeof value === "string") return value;
  return value && typeof value === "object" ? Object.values(value).map(stringsIn).join("\n") : "";
}

const asNamedEvents = (events: Json[]) => ({
  type: "text/event-stream",
  body: events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""),
});

/** A model on loopback that plays each session's script, and keeps every request. */
export async function startModel(wire: Wire) {
  const requests: ModelRequest[] = [];
  const scripts = new Map<string, Step[]>();
  const faults: unknown[] = [];
  let answering = 0;

  async function replyTo(request: ModelRequest): Promise<Reply> {
    if (request.kind === "summary") return { say: `<summary>${SUMMARY}</summary>` };
    const step = request.kind === "turn" ? scripts.get(request.sessionId)?.shift() : undefined;
    answering++;
    try {
      return (typeof step === "function" ? await step(request) : step) ?? { say: UNSCRIPTED };
    } catch (error) {
      faults.push(error);
      return { say: UNSCRIPTED };
    } finally {
      answering--;
    }
  }

  const server = createServer(async (incoming, response) => {
    const [path = ""] = (incoming.url ?? "").split("?");
    const served = typeof wire.path === "string" ? path === wire.path : wire.path.test(path);
    if (!served) return void response.writeHead(404).end();
    const body = await json(incoming);
    const request = wire.read(body, incoming.headers);
    const id = String(requests.push(request));
    const reply = await replyTo(request);
    if (reply.status) return void response.writeHead(reply.status).end(JSON.stringify(reply.error));
    const events = wire.events({ tokens: USUAL_TOKENS, ...reply }, id, body);
    const encoded = (wire.encode ?? asNamedEvents)(events, path);
    response.writeHead(200, { "content-type": encoded.type }).end(encoded.body);
  });
  const url = await listen(server);

  return {
    url,
    requests,
    /** Answers a session with `steps` while `run` lasts, and returns the requests that it made. */
    async play(sessionId: string, steps: Step[], run: () => Promise<unknown>): Promise<ModelRequest[]> {
      const from = requests.length;
      scripts.set(sessionId, [...steps]);
      await run();
      if (faults.length > 0) throw faults.shift();
      const unplayed = scripts.get(sessionId)!.length;
      if (unplayed > 0) throw new Error(`The turn ended with ${unplayed} of the model's replies unplayed.`);
      return requests.slice(from).filter((made) => made.sessionId === sessionId && made.kind !== "aside");
    },
    /** Resolves when the session has been given all of its script. */
    played: (sessionId: string) =>
      until(
        () => scripts.get(sessionId)?.length === 0 && answering === 0,
        () => `a request of session ${sessionId}.`,
      ),
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

export type Model = Awaited<ReturnType<typeof startModel>>;
