import { expect, test } from "vitest";
import { openTeam, SECRET } from "../../support/mcp-team";

test("a teammate reads a memory under its author's name, but never matches or sees the thought", async () => {
  const team = await openTeam();
  const [ada, bo] = [await team.agent("ada"), await team.agent("bo")];
  const id = await ada.remember("The cache is cold.", {
    thought: "walrus 海象 #77",
    sessionId: "s1",
    agent: "bo",
  });

  for (const query of ["walrus", "海象", "#77"]) {
    expect([await ada.search(query), await bo.search(query)]).toEqual([[id], []]);
    expect((await bo.call("query_summaries", { query })).count).toBe(0);
  }
  const shown = [
    await bo.call("query_raw_memories", { query: "cache" }),
    await bo.call("query_summaries", { query: "cache" }),
    await bo.call("get_session_memories", { sessionId: "s1" }),
    await bo.call("query_recent_turns", { agentIdentity: "@ada", detail: "full", projection: "private" }),
  ].map((result) => JSON.stringify(result));
  for (const text of shown)
    expect([text.includes('"@ada"'), text.includes("cold"), text.includes("walrus")]).toEqual([
      true,
      true,
      false,
    ]);

  const scoreFor = async (query: string) =>
    (await bo.call("query_raw_memories", { query })).results[0].distance;
  expect(await scoreFor("cache walrus")).toBe(await scoreFor("cache"));
  const own = async (projection: string) =>
    (await ada.call("query_recent_turns", { detail: "full", projection })).turns[0].thought;
  expect([await own("public"), await own("private")]).toEqual([undefined, "walrus 海象 #77"]);
});

test("recall stays inside the project, and can be narrowed to oneself or a session", async () => {
  const team = await openTeam();
  const [ada, bo, outsider] = [
    await team.agent("ada"),
    await team.agent("bo"),
    await team.agent("cy", "acme/other"),
  ];
  const [mine, theirs] = [
    await ada.remember("cache", { sessionId: "s1" }),
    await bo.remember("cache", { sessionId: "s2" }),
  ];

  expect(await ada.search("cache")).toEqual([theirs, mine]);
  expect(await ada.search("cache", { memorySharing: "private" })).toEqual([mine]);
  expect(await ada.search("cache", { minTrustTier: "self" })).toEqual([mine]);
  expect(await ada.search("cache", { sessionId: "s2" })).toEqual([theirs]);
  expect(await outsider.search("cache")).toEqual([]);
  expect((await outsider.call("get_session_memories", { sessionId: "s1" })).total).toBe(0);
  expect((await outsider.call("query_recent_turns", { agentIdentity: "@ada" })).count).toBe(0);
  for (const query of ["", "?q=cache"])
    expect((await outsider.rest("GET", `/seats/ada/memories${query}`)).body.memories).toEqual([]);
});

test("recent turns page without loss, even within one millisecond", async () => {
  const team = await openTeam();
  const ada = await team.agent("ada");
  const written = [];
  for (const pause of [0, 0, 5, 0, 0]) {
    team.clock.advance(pause);
    written.unshift(await ada.remember("Done."));
  }
  const read = [];
  let before: unknown;
  do {
    const page = await ada.call("query_recent_turns", { limit: 2, before });
    read.push(...page.turns.map(({ id }: { id: string }) => id));
    before = page.nextCursor;
  } while (before);
  expect(read).toEqual(written);
});

test("a note joins the live session, is redacted, and brings news of mail", async () => {
  const team = await openTeam();
  const [ada, bo] = [await team.agent("ada"), await team.agent("bo")];
  await team.addSession(ada.seat, "live");
  const messageId = await bo.send("@ada");

  expect(await ada.call("add_memory", { prompt: SECRET, thought: SECRET, response: SECRET })).toMatchObject({
    sessionId: "live",
    mailbox: { unreadCount: 1, latestPreview: { messageId, from: "@bo" } },
  });
  expect(JSON.stringify(await team.store.read.memory.findMany())).not.toContain(SECRET);
  expect(await ada.search(SECRET)).toEqual([]);
  expect((await ada.refusal("add_memory", { prompt: " ", thought: "a", response: "b" })).message).toContain(
    "prompt",
  );
  expect((await ada.refusal("add_memory", { prompt: "a", response: "b".repeat(300_000) })).code).toBe(
    "too_large",
  );
});

test("a page of a session's memories ends before it floods the agent's context", async () => {
  const ada = await (await openTeam()).agent("ada");
  for (const letter of "abc") await ada.remember(`${letter} `.repeat(15_000), { sessionId: "long" });
  expect(await ada.call("get_session_memories", { sessionId: "long" })).toMatchObject({ count: 2, total: 3 });
  expect(await ada.call("get_session_memories", { sessionId: "long", offset: 2 })).toMatchObject({
    count: 1,
  });
});
