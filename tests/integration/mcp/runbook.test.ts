import { expect, test } from "vitest";
import { HANDOVER, openTeam } from "../../support/mcp-team";

async function history() {
  const team = await openTeam();
  const [ada, bo] = [await team.agent("ada"), await team.agent("bo")];
  const decision = await ada.remember("Row height stays in src/grid/Row.ts.", { sessionId: "s1" });
  team.clock.advance(1000);
  const { id: latest } = await ada.call("add_memory", {
    prompt: "Fix the red shard on #412.",
    decisionContext: "The fixture is flaky.",
    response: "Pushed a retry.",
    sessionId: "s1",
    agent: "someone-else",
    model: "opus",
    amountToolCalls: 4,
    toolsUsed: ["Bash"],
  });
  const promise = await ada.send("@bo", "I will review #415 today.", { relatedTickets: ["#415", "OPS-7"] });
  const handover = await ada.send("@me", "Do not pick up #400.", { ...HANDOVER, originSessionId: "s1" });
  await ada.call("mark_read", { messageId: handover });
  const redirect = await bo.send("@ada", "Drop #412.", { priority: "high" });
  const broadcast = await bo.send("AGENT:*", "Release at noon.");
  return { ada, decision, latest, promise, handover, redirect, broadcast };
}

test("Neo's recovery runbook runs call for call", async () => {
  const { ada, decision, latest, promise, handover, redirect, broadcast } = await history();

  expect(await ada.call("list_messages", { status: "unread" })).toEqual({
    _channelSeparation: expect.any(String),
    messages: [
      expect.objectContaining({ messageId: broadcast, to: "AGENT:*" }),
      {
        messageId: redirect,
        subject: "A subject",
        priority: "high",
        sentAt: "2026-12-25T06:00:01.000Z",
        readAt: null,
        from: "@bo",
        to: "@ada",
      },
    ],
    totalCount: 2,
    truncated: false,
    nextOffset: null,
    limit: 50,
    offset: 0,
    latestHandoverId: handover,
  });

  const { messages: sent } = await ada.call("list_messages", { box: "outbox" });
  expect(sent).toMatchObject([
    { messageId: handover, from: "@ada", to: "@ada", wakeSuppressed: true, readAt: expect.any(String) },
    { messageId: promise, to: "@bo", readAt: null, relatedTickets: ["#415", "OPS-7"] },
  ]);
  expect(await ada.call("get_message", { messageId: handover })).toMatchObject({
    body: "Do not pick up #400.",
  });

  expect(
    await ada.call("query_recent_turns", { agentIdentity: "@me", detail: "summary", limit: 20 }),
  ).toMatchObject({
    count: 2,
    nextCursor: null,
    turns: [
      {
        id: latest,
        sessionId: "s1",
        projectionPending: false,
        summary: "Fix the red shard on #412. → Pushed a retry.",
      },
      { id: decision },
    ],
  });

  const { results } = await ada.call("query_raw_memories", { query: "#412 red shard" });
  expect(results).toMatchObject([
    {
      id: latest,
      thought: "The fixture is flaky.",
      type: "agent-interaction",
      agentIdentity: "@ada",
      trustTier: "self",
    },
  ]);
  expect(results[0].relevanceScore).toBeCloseTo(1 / (1 + results[0].distance));

  expect(await ada.call("query_summaries", { query: "row height" })).toMatchObject({
    count: 1,
    results: [
      {
        sessionId: "s1",
        memoryCount: 2,
        totalToolCalls: 4,
        summary: expect.stringMatching(/Row\.ts.*\n.*retry/),
      },
    ],
  });
  expect(await ada.call("get_session_memories", { sessionId: "s1" })).toMatchObject({
    count: 2,
    total: 2,
    memories: [{ id: decision }, { id: latest, toolsUsed: ["Bash"] }],
  });
});

test("so does its later revision, which reads counts first", async () => {
  const { ada, latest, promise, handover, redirect } = await history();

  const counts = await ada.call("list_messages", { status: "unread", projection: "counts" });
  expect(counts).toMatchObject({ unreadCount: 2, unreadDirectMessageIds: [redirect] });
  expect(counts.messages).toBeUndefined();
  expect(await ada.call("get_message", { messageId: redirect })).toMatchObject({
    body: "Drop #412.",
    readAt: expect.any(String),
  });
  expect(await ada.listed({ box: "outbox", projection: "compact", limit: 10 })).toEqual([handover, promise]);
  expect(
    await ada.call("query_recent_turns", { agentIdentity: "@me", detail: "summary", limit: 3 }),
  ).toMatchObject({ count: 2 });

  const { results } = await ada.call("query_raw_memories", {
    query: "shard",
    detail: "summary",
    nResults: 5,
  });
  expect(results).toMatchObject([{ id: latest, summary: expect.stringContaining("red shard") }]);
  expect(results[0].response).toBeUndefined();

  expect(await ada.call("mark_read", { all: true, includeUnseenBroadcasts: true })).toMatchObject({
    readCount: 1,
  });
  expect(await ada.unread()).toBe(0);
});
