import { expect, test } from "vitest";
import { openTeam } from "../../support/mcp-team";

test("an operator writes to a seat and can be answered, and looking marks nothing read", async () => {
  const team = await openTeam();
  const ada = await team.agent("ada");
  const operator = await team.restAs("operator");
  const sent = await operator("POST", "/messages", {
    to: "ada",
    subject: "Stop",
    body: "Drop it.",
    priority: "high",
  });
  expect(sent.status).toBe(201);
  const { messageId } = sent.body;
  const state = async () => (await operator("GET", "/seats/ada/mail")).body.messages[0].state;

  expect([await state(), await state(), await ada.unread()]).toEqual(["unseen", "unseen", 1]);
  await ada.listed();
  expect(await state()).toBe("listed");
  const opened = await ada.call("get_message", { messageId });
  expect([opened.fromKind, await state()]).toEqual(["script", "read"]);

  await ada.send(opened.from, "Dropped.", { inReplyTo: messageId });
  expect((await operator("GET", "/seats/ada/mail?box=sent")).body.messages).toMatchObject([
    { body: "Dropped.", state: "unseen" },
  ]);
  expect(await team.store.read.auditEntry.count({ where: { action: "mail.send" } })).toBe(1);
});

test("text needs the reader role or the seat's own token, and sending needs an operator", async () => {
  const team = await openTeam();
  const [ada, bo] = [await team.agent("ada"), await team.agent("bo")];
  const [viewer, reader] = [await team.restAs("viewer"), await team.restAs("reader")];
  const statuses = (path: string) =>
    Promise.all([viewer, reader, ada.rest, bo.rest].map(async (as) => (await as("GET", path)).status));
  expect(await statuses("/seats/ada/mail")).toEqual([403, 200, 200, 403]);
  expect(await statuses("/seats/ada/memories")).toEqual([403, 200, 200, 200]);
  expect((await reader("POST", "/messages", { to: "ada", subject: "a", body: "b" })).status).toBe(403);
});

test("mail and memories page by cursor, with or without a search", async () => {
  const team = await openTeam();
  const [ada, bo] = [await team.agent("ada"), await team.agent("bo")];
  const reader = await team.restAs("reader");
  const [mail, notes]: [string[], string[]] = [[], []];
  for (const word of ["one", "two", "six"]) {
    mail.unshift(await bo.send("@ada", word));
    notes.unshift(await ada.remember(`shard ${word}`));
  }
  async function walk(path: string, key: string) {
    const first = (await reader("GET", `${path}limit=2`)).body;
    const second = (await reader("GET", `${path}limit=2&cursor=${first.nextCursor}`)).body;
    expect(second.nextCursor).toBeNull();
    return [...first[key], ...second[key]].map(({ id }) => id);
  }
  expect(await walk("/seats/ada/mail?", "messages")).toEqual(mail);
  expect(await walk("/seats/ada/memories?q=&", "memories")).toEqual(notes);
  expect(await walk("/seats/ada/memories?q=shard&", "memories")).toEqual(notes);
  expect((await reader("GET", "/seats/ada/mail?cursor=junk")).status).toBe(400);

  expect((await reader("GET", "/seats/ada/memories?q=two")).body.memories).toMatchObject([
    { author: "ada", thought: "Mused." },
  ]);
  expect((await bo.rest("GET", "/seats/ada/memories?q=two")).body.memories).toMatchObject([
    { author: "ada", thought: null },
  ]);
});
