import { hash } from "node:crypto";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { listen } from "./ports";

/** All that the stand-in knows of meaning. */
const SYNONYMS: Record<string, string> = { automobile: "car", sluggish: "slow", purchase: "buy" };

/** A bag of hashed words. Another `weights` stands for another model. */
function wordVector(text: string, dimensions: number, weights = "") {
  const vector = new Array<number>(dimensions).fill(0);
  for (const word of text.toLowerCase().match(/[a-z]{3,}/g) ?? []) {
    const digest = hash("md5", weights + (SYNONYMS[word] ?? word), "buffer");
    vector[digest.readUInt32LE() % dimensions]! += 1;
  }
  return vector;
}

type Body = { model: string; input?: string[]; messages?: { content: string }[] };

/** An OpenAI-compatible server on loopback, whose behaviour a test changes as it goes. */
export async function startModelEndpoint() {
  const state = {
    dimensions: 512,
    weights: "",
    vectorOf: (text: string): number[] => wordVector(text, state.dimensions, state.weights),
    reply: '{"title": "A title", "outcome": "An outcome."}',
    /** A status to answer with, or a fault of the connection. */
    fault: null as number | "hang" | "reset" | null,
    refuses: (_text: string): boolean => false,
    /** Awaited before each answer. */
    meanwhile: async (): Promise<unknown> => null,
    requests: [] as (Body & { path?: string; key?: string })[],
  };
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as Body;
    state.requests.push({ ...body, path: request.url, key: request.headers.authorization });
    await state.meanwhile();
    if (state.fault === "hang") return;
    if (state.fault === "reset") return void request.socket.destroy();
    const status = state.fault ?? (body.input?.some(state.refuses) ? 400 : 200);
    const answer = body.input
      ? { data: body.input.map((text, index) => ({ index, embedding: state.vectorOf(text) })).reverse() }
      : { choices: [{ message: { role: "assistant", content: state.reply } }] };
    response.writeHead(status, { "content-type": "application/json", location: "/elsewhere" });
    response.end(JSON.stringify(status === 200 ? answer : { error: { message: "It went wrong." } }));
  });
  const url = await listen(server);
  return Object.assign(state, {
    url: `${url}/v1`,
    close: () => server.close().closeAllConnections(),
  });
}
