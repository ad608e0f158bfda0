import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";

type Args = Record<string, unknown>;
type Answer = ReturnType<typeof JSON.parse>;

/** The SDK's own client over any transport, with results read as JSON. */
export async function connectOver(transport: Transport) {
  const client = new Client({ name: "watchbill-test", version: "1.0.0" });
  await client.connect(transport);

  async function attempt(name: string, args: Args, meta?: Args) {
    const { content, isError } = await client.callTool({ name, arguments: args, _meta: meta });
    const answer: Answer = JSON.parse((content as { text: string }[])[0]!.text);
    return { answer, failed: isError === true };
  }

  return {
    client,
    /** Throws if the tool reports an error. */
    async call(name: string, args: Args = {}, meta?: Args): Promise<Answer> {
      const { answer, failed } = await attempt(name, args, meta);
      if (failed) throw new Error(`${name} failed: ${answer.message}`);
      return answer;
    },
    /** Throws unless the tool reports an error. */
    async refusal(name: string, args: Args = {}, meta?: Args): Promise<{ code: string; message: string }> {
      const { answer, failed } = await attempt(name, args, meta);
      if (!failed) throw new Error(`${name} was not refused: ${JSON.stringify(answer)}`);
      return answer;
    },
    close: () => client.close(),
  };
}

/** `url` is the server's address, with or without /api/mcp. */
export function connectMcp(url: string, token: string, headers: Record<string, string> = {}) {
  const requestInit = { headers: { authorization: `Bearer ${token}`, ...headers } };
  return connectOver(new StreamableHTTPClientTransport(new URL("/api/mcp", url), { requestInit }));
}
