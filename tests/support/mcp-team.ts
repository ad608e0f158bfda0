import { onTestFinished } from "vitest";
import type { Role } from "@/lib/auth/caller";

import { handleMcp } from "@/lib/mcp/handle";
import { connectMcp } from "./mcp";
import { restClient } from "./rest";
import { insertSeat } from "./rows";
import { serveHandler } from "./serve-handler";
import { openTestStore } from "./store";

/** A store, a server, and agents that reach it through the SDK's client. */
export async function openTeam(env?: Record<string, string>) {
  const test = await openTestStore(env);
  const server = await serveHandler((request) => handleMcp(test.runtime, request));

  async function connect(token: string, headers?: Record<string, string>) {
    const mcp = await connectMcp(server.url, token, headers);
    onTestFinished(mcp.close);
    return mcp;
  }

  async function agent(name: string, repo = "acme/grid") {
    const seat = await insertSeat(test.runtime, name, { repo });
    const token = await test.tokenFor({ kind: "seat", seatId: seat.id });
    const mcp = await connect(token);
    return {
      ...mcp,
      seat,
      token,
      rest: restClient(test.runtime, token),
      async send(to: string, body = "Hello.", more: object = {}): Promise<string> {
        return (await mcp.call("add_message", { to, subject: "A subject", body, ...more })).messageId;
      },
      async remember(response: string, more: object = {}): Promise<string> {
        return (await mcp.call("add_memory", { prompt: "Asked.", thought: "Mused.", response, ...more })).id;
      },
      async search(query: string, more: object = {}): Promise<string[]> {
        const { results } = await mcp.call("query_raw_memories", { query, ...more });
        return results.map(({ id }: { id: string }) => id);
      },
      async listed(filter: Record<string, unknown> = {}): Promise<string[]> {
        const { messages } = await mcp.call("list_messages", filter);
        return messages.map(({ messageId }: { messageId: string }) => messageId);
      },
      async unread(): Promise<number> {
        return (await mcp.call("list_messages", { projection: "counts" })).unreadCount;
      },
    };
  }

  function addSession(seat: { id: string; projectId: string }, externalId: string, laneNumber?: number) {
    const now = test.runtime.now();
    return test.store.write((tx) =>
      tx.session.create({
        data: {
          harness: "claude-code",
          externalId,
          seatId: seat.id,
          projectId: seat.projectId,
          role: "main",
          activity: "idle",
          startedAt: now,
          lastActivityAt: now,
          laneRepo: "acme/grid",
          laneNumber,
          tracker: {},
          sparkline: [],
        },
      }),
    );
  }

  const restAs = async (role: Role) =>
    restClient(test.runtime, await test.tokenFor({ kind: "script", role }));
  return { ...test, server, connect, agent, addSession, restAs };
}

export const HANDOVER = { taggedConcepts: ["sunset-protocol-handover"], wakeSuppressed: true };

/** Shaped like a GitHub token, and put together so that no scanner takes it for one. */
export const SECRET = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");
