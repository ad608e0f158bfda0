import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Context } from "@/lib/core/context";
import { handleMcp } from "@/lib/mcp/handle";
import { termsOf } from "@/lib/memory/query";
import type { Method } from "@/lib/memory/rank";
import { searchMemories } from "@/lib/memory/search";
import { addSeat } from "@/lib/seats/add";
import { connectOver } from "@/tests/support/mcp";
import type { RecallSet } from "./sets";

const RESULTS = 10;
const PRESENT = new Date("2026-09-01T12:00:00Z");

/** For each question, the share of its evidence that was found. */
export type Shares = number[];

export interface LoadedSet {
  name: string;
  throughMcp(): Promise<Shares>;
  /** The same search with another method, which the tools do not offer. */
  byMethod(method: Method): Promise<Shares>;
}

/** One seat, and one `add_memory` for each turn. The SDK's client speaks to the route's handler, without a socket. */
export async function load(system: Context, { name, turns, questions }: RecallSet): Promise<LoadedSet> {
  let now = PRESENT;
  const runtime = { ...system, now: () => now };
  const { id: seatId, token } = await addSeat.invoke(runtime, { name, harness: "claude-code" });
  const mcp = await connectOver(
    new StreamableHTTPClientTransport(new URL("http://127.0.0.1/api/mcp"), {
      requestInit: { headers: { authorization: `Bearer ${token}` } },
      fetch: (url, init) => handleMcp(runtime, new Request(url, init)),
    }),
  );
  const labels = new Map<string, string>();
  for (const { label, at, ...memory } of turns) {
    now = at ?? new Date(now.getTime() + 1);
    labels.set((await mcp.call("add_memory", memory)).id, label);
  }
  now = new Date(Math.max(now.getTime(), PRESENT.getTime()));

  async function score(search: (query: string) => Promise<{ id: string }[]>): Promise<Shares> {
    const shares: Shares = [];
    for (const { query, evidence } of questions) {
      const found = new Set((await search(query)).map(({ id }) => labels.get(id)));
      shares.push(evidence.filter((label) => found.has(label)).length / evidence.length);
    }
    return shares;
  }
  const seat: Context = { ...runtime, caller: { kind: "seat", id: seatId, name, sessionId: null } };
  const asked = { nResults: RESULTS, memorySharing: "private" };
  return {
    name,
    throughMcp: () =>
      score(async (query) => (await mcp.call("query_raw_memories", { query, ...asked })).results),
    byMethod: (method) =>
      score((question) =>
        searchMemories(seat, { terms: termsOf(question), question, seatId, limit: RESULTS }, method),
      ),
  };
}
