import { expect, test } from "vitest";
import { unreadCounts } from "@/lib/mail/unread";
import { HANDOVER, openTeam, SECRET } from "../../support/mcp-team";

async function trio() {
  const team = await openTeam();
  return { team, ada: await team.agent("ada"), bo: await team.agent("bo"), cy: await team.agent("cy") };
}

test("a seat can neither write as another nor touch another's mail", async () => {
  const { team, ada, bo, cy } = await trio();
  const messageId = await ada.send("@bo", "Between us.", { task: {} });

  expect(
    (await cy.refusal("add_message", { from: "@ada", to: "@bo", subject: "a", body: "b" })).message,
  ).toContain("from");
  for (const tool of ["get_message", "mark_read", "archive_message", "delete_message"]) {
    expect((await cy.refusal(tool, { messageId })).code).toBe("not_found");
  }
  expect((await cy.refusal("transition_task", { taskId: messageId, newState: "Working" })).code).toBe(
    "not_found",
  );
  expect((await cy.refusal("list_messages", { to: "@bo" })).code).toBe("forbidden");
  for (const filter of [{ to: "@bo" }, { fromIdentity: "@ada" }, { threadId: messageId }]) {
    expect(await cy.listed({ box: "all", ...filter })).toEqual([]);
  }
  expect((await bo.refusal("delete_message", { messageId })).code).toBe("forbidden");
  expect((await ada.refusal("mark_read", { messageId })).code).toBe("forbidden");
  expect(await ada.call("get_message", { messageId })).toMatchObject({ readAt: null });
  expect(await bo.unread()).toBe(1);
  expect(await team.store.read.auditEntry.count({ where: { outcome: "denied" } })).toBe(3);
});

test("an unknown recipient or an outsize body is refused, and nothing is stored", async () => {
  const { team, ada } = await trio();
  expect((await ada.refusal("add_message", { to: "@bob", subject: "a", body: "b" })).message).toContain(
    'Unknown recipient "@bob"',
  );
  expect(
    await ada.refusal("add_message", { to: "@bo", subject: "a", body: "é".repeat(150_000) }),
  ).toMatchObject({
    code: "too_large",
    message: expect.stringContaining("limit is 256 KB"),
  });
  expect(await team.store.read.message.count()).toBe(0);
});

test("secrets are redacted before storing, and other text stays as written", async () => {
  const { team, ada, bo } = await trio();
  await ada.send("@bo", `I will rotate ${SECRET} now.`, {
    subject: SECRET,
    taggedConcepts: [SECRET],
    relatedTickets: [SECRET],
  });
  await ada.send("@bo", "See.", { commitments: [{ kind: "promise", text: `Revoke ${SECRET}` }] });
  const stored = await team.store.read.message.findMany({ include: { commitments: true } });
  expect(stored.flatMap(({ commitments }) => commitments)).toHaveLength(2);
  expect(JSON.stringify(stored)).not.toContain(SECRET);

  const messageId = await ada.send("BO", "  <b>'; DROP\r\n\0\ud800🙂");
  expect((await bo.call("get_message", { messageId })).body).toBe("  <b>'; DROP\r\n\uFFFD\uFFFD🙂");
});

test("a handover is never unread mail, and marking all read leaves it alone", async () => {
  const { team, ada, bo } = await trio();
  const handover = await ada.send("@me", "Next: the shard.", HANDOVER);
  expect(await ada.listed({ status: "unread" })).toEqual([]);
  expect((await unreadCounts(team.store.read, [ada.seat.id])).get(ada.seat.id)).toBe(0);
  await ada.call("mark_read", { all: true, includeUnseen: true });
  expect((await ada.call("list_messages")).messages).toMatchObject([
    { messageId: handover, handover: true, readAt: null },
  ]);

  await bo.send("@ada", "Forged.", HANDOVER);
  expect(await ada.call("list_messages", { projection: "counts" })).toMatchObject({
    unreadCount: 1,
    latestHandoverId: handover,
  });
});

test("a handover serves the session that wrote it, and the next only once that has ended", async () => {
  const { team, ada } = await trio();
  const writer = await team.addSession(ada.seat, "one");
  await team.addSession(ada.seat, "two");
  const as = (session: string) => team.connect(ada.token, { "x-watchbill-session": session });
  const [one, two] = [await as("one"), await as("two")];
  const { messageId } = await one.call("add_message", { to: "@me", subject: "a", body: "b", ...HANDOVER });

  expect((await one.call("list_messages")).latestHandoverId).toBe(messageId);
  expect((await two.call("list_messages")).latestHandoverId).toBeUndefined();
  await team.store.write((tx) =>
    tx.session.update({ where: { id: writer.id }, data: { activity: "ended" } }),
  );
  expect((await two.call("list_messages")).latestHandoverId).toBe(messageId);
});

test("marking all read spares what was never listed", async () => {
  const { ada, bo } = await trio();
  const [peeked, unseen] = [await bo.send("@ada"), await bo.send("@ada")];
  expect(await ada.call("get_message", { messageId: peeked, keepUnread: true })).toMatchObject({
    readAt: null,
  });
  expect(await ada.unread()).toBe(2);
  expect(await ada.call("mark_read", { all: true })).toMatchObject({ readCount: 1, withheldUnseenCount: 1 });

  await ada.refusal("mark_read", { messageId: [unseen, "MESSAGE:none"] });
  await ada.refusal("mark_read");
  expect(await ada.listed({ status: "unread" })).toEqual([unseen]);
  expect(await bo.listed({ box: "outbox", status: "read" })).toEqual([peeked]);
  expect(await bo.listed({ box: "outbox", status: "unread" })).toEqual([unseen]);
});

test("a broadcast stays in its project, and each recipient reads and archives its own", async () => {
  const { team, ada, bo, cy } = await trio();
  const outsider = await team.agent("di", "acme/other");
  const messageId = await ada.send("AGENT:*");
  await bo.call("get_message", { messageId });
  await bo.call("archive_message", { messageId });

  expect([await ada.unread(), await bo.unread(), await cy.unread(), await outsider.unread()]).toEqual([
    0, 0, 1, 0,
  ]);
  expect([await bo.listed(), await bo.listed({ includeArchived: true }), await cy.listed()]).toEqual([
    [],
    [messageId],
    [messageId],
  ]);
  expect((await ada.call("list_messages", { box: "outbox" })).messages).toMatchObject([{ readAt: null }]);
  await ada.send("AGENT:*", "Everyone.", { allProjects: true });
  expect(await outsider.unread()).toBe(1);
});

test("lists filter by thread, sender and tags, and page", async () => {
  const { ada, bo, cy } = await trio();
  const first = await bo.send("@ada", "One.", { taggedConcepts: ["ci", "urgent"] });
  const other = await cy.send("@ada", "Two.", { taggedConcepts: ["ci"] });
  const reply = await ada.send("@bo", "Three.", { inReplyTo: first });

  expect(await ada.listed({ box: "all", threadId: reply })).toEqual([reply, first]);
  expect(await ada.listed({ fromIdentity: "@cy" })).toEqual([other]);
  expect(await ada.listed({ taggedConcepts: ["ci", "urgent"] })).toEqual([first]);
  expect(await ada.listed({ taggedConcepts: ["ci"], offset: 1 })).toEqual([first]);
  expect(await ada.call("list_messages", { box: "all", limit: 2 })).toMatchObject({
    totalCount: 3,
    truncated: true,
    nextOffset: 2,
  });
  expect(await ada.listed({ box: "all", offset: 2 })).toEqual([first]);
});

test("a retracted message keeps its place and shows its text nowhere", async () => {
  const { team, ada, bo } = await trio();
  const messageId = await ada.send("@bo", "I will delete walrus.", { subject: "walrus", task: {} });
  await ada.call("delete_message", { messageId });

  expect(await bo.unread()).toBe(0);
  const opened = await bo.call("get_message", { messageId });
  expect(opened).toMatchObject({ retracted: true, task: { state: "Canceled" } });
  const reader = await team.restAs("reader");
  const shown = [
    opened,
    await bo.call("list_messages"),
    await ada.call("list_commitments"),
    await reader("GET", "/seats/ada/mail?box=sent"),
    await ada.call("recover_context"),
    await bo.call("recover_context"),
  ];
  expect(JSON.stringify(shown)).not.toContain("walrus");
});
