import { expect, test } from "vitest";
import { openTeam } from "../../support/mcp-team";
import { insertSeat } from "../../support/rows";

const PING = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });

test("the tool list has every public name, in under 14 KB", async () => {
  const { client } = await (await openTeam()).agent("ada");
  const { tools } = await client.listTools();
  const names = `add_memory query_recent_turns query_raw_memories get_session_memories query_summaries add_message
    list_messages get_message mark_read archive_message delete_message transition_task who_is_online healthcheck
    recover_context ack_recovery check_health save_checkpoint list_commitments resolve_commitment
    claim_lane release_lane compact_context delegate_work`;
  expect(tools.map(({ name }) => name).sort()).toEqual(names.split(/\s+/).sort());
  expect(Buffer.byteLength(JSON.stringify(tools))).toBeLessThan(14_000);
  expect(tools.find(({ name }) => name === "add_message")?.inputSchema.required).toEqual([
    "to",
    "subject",
    "body",
  ]);
});

test("the endpoint refuses strangers, other methods and bad bodies", async () => {
  const team = await openTeam();
  const { token } = await team.agent("ada");
  const ask = (method: string, bearer: string | null, body?: string) =>
    fetch(`${team.server.url}/api/mcp`, {
      method,
      headers: { "content-type": "application/json", ...(bearer && { authorization: `Bearer ${bearer}` }) },
      body,
    });

  const anonymous = await ask("POST", null, PING);
  expect([anonymous.status, anonymous.headers.get("www-authenticate")]).toEqual([401, "Bearer"]);
  expect((await ask("POST", "wb_unknown", PING)).status).toBe(401);
  for (const method of ["GET", "DELETE"]) {
    const response = await ask(method, token);
    expect([response.status, response.headers.get("allow")]).toEqual([405, "POST"]);
  }
  for (const body of ["{torn", "null", "", "[]"])
    expect((await ask("POST", token, body)).status, body).toBe(400);
  expect((await ask("POST", token, " ".repeat(3_000_000))).status).toBe(413);
  expect(await (await ask("POST", token, `\uFEFF${PING}`)).json()).toMatchObject({ id: 1, result: {} });

  await team.store.write((tx) => tx.token.updateMany({ data: { revokedAt: team.runtime.now() } }));
  expect((await ask("POST", token, PING)).status).toBe(401);
});

test("a bad argument is explained to the model, and null counts as left out", async () => {
  const ada = await (await openTeam()).agent("ada");
  expect(await ada.refusal("add_message", { to: "@me", subject: "Hi" })).toMatchObject({
    code: "invalid_input",
    message: "body: required",
  });
  expect((await ada.refusal("query_recent_turns", { limit: 101 })).message).toContain("limit");
  expect(await ada.call("query_recent_turns", { before: null })).toMatchObject({ count: 0 });
  await expect(ada.call("purge_everything")).rejects.toThrow("no tool");
});

test("a machine's token acts for the seat of the calling session, on its own host only", async () => {
  const team = await openTeam();
  const [ada, bo] = [await team.agent("ada"), await team.agent("bo")];
  await team.addSession(bo.seat, "thread-bo");
  await insertSeat(team.runtime, "remote", { host: "elsewhere" });
  const token = await team.tokenFor({ kind: "machine", host: team.runtime.host });

  expect((await (await team.connect(token)).refusal("list_messages")).message).toContain("WATCHBILL_SEAT");
  await expect(team.connect(token, { "x-watchbill-seat": "remote" })).rejects.toThrow("no seat");
  const named = await team.connect(token, { "x-watchbill-seat": "ada" });
  expect((await named.call("healthcheck")).identity.agentIdentity).toBe("@ada");
  expect(await named.call("healthcheck", {}, { threadId: "thread-bo" })).toMatchObject({
    identity: { agentIdentity: "@bo" },
    session: { currentId: "thread-bo" },
  });
  expect((await ada.call("healthcheck", {}, { threadId: "thread-bo" })).identity.agentIdentity).toBe("@ada");
});

test("a script's token has only what its role allows", async () => {
  const team = await openTeam();
  const note = await (await team.agent("ada")).remember("The cache is cold.");
  const [viewer, reader] = [
    await team.connect(await team.tokenFor({ kind: "script", role: "viewer" })),
    await team.connect(await team.tokenFor({ kind: "script", role: "reader" })),
  ];
  expect((await viewer.refusal("query_raw_memories", { query: "cache" })).code).toBe("forbidden");
  expect((await reader.call("query_raw_memories", { query: "cache" })).results).toMatchObject([{ id: note }]);
  expect((await reader.refusal("add_message", { to: "@ada", subject: "a", body: "b" })).code).toBe(
    "forbidden",
  );
  expect((await reader.refusal("add_memory", { prompt: "a", response: "b" })).code).toBe("forbidden");
});

test("a call is a sign of life", async () => {
  const team = await openTeam();
  const [ada, bo, cy] = [await team.agent("ada"), await team.agent("bo"), await team.agent("cy")];
  await team.agent("di");
  await cy.call("healthcheck");
  team.clock.advance(5 * 3_600_000);
  await bo.call("healthcheck");
  team.clock.advance(20 * 60_000);
  expect(await ada.call("who_is_online")).toMatchObject({
    online: ["@ada"],
    idle: ["@bo"],
    dark: ["@cy"],
    neverConnected: ["@di"],
  });
  expect((await ada.call("who_is_online", { verbose: true, family: "Claude" })).agents).toHaveLength(4);
  expect((await ada.call("who_is_online", { family: "gemini" })).online).toEqual([]);
});

test("every result tells of a queued recovery until it is collected", async () => {
  const team = await openTeam();
  const ada = await team.agent("ada");
  const operator = await team.restAs("operator");
  await operator("POST", "/seats/ada/actions", { kind: "recover" });

  expect((await ada.call("check_health")).queuedActions).toContain("recover_context");
  const recovery = await ada.call("recover_context");
  expect(recovery.ledger).toMatch(/^context-recovery:/);
  expect(recovery.queuedActions).toBeUndefined();
  expect(await ada.call("ack_recovery", { id: recovery.id })).toMatchObject({ state: "acknowledged" });

  const checkpoint = { completedWork: "A", remainingTasks: "B", keyContext: "C", files: ["d.ts"] };
  const { id } = await ada.call("save_checkpoint", checkpoint);
  expect(await team.store.read.checkpoint.findUnique({ where: { id } })).toMatchObject({
    ...checkpoint,
    author: "ada",
  });
});
