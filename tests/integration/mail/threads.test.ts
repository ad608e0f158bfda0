import { expect, test } from "vitest";
import { archiveMessage, unarchiveMessage } from "@/lib/mail/archive";
import { markRead } from "@/lib/mail/mark-read";
import { countOwnUnread } from "@/lib/mail/people";
import { retractMessage } from "@/lib/mail/retract";
import { sendMessage } from "@/lib/mail/send";
import { listThreads } from "@/lib/mail/threads/list";
import { readThread } from "@/lib/mail/threads/read";
import type { ThreadView } from "@/lib/mail/threads/views";
import { transitionTask } from "@/lib/mail/transition-task";
import { openTeam } from "../../support/mcp-team";

type Team = Awaited<ReturnType<typeof openTeam>>;

async function addPerson(team: Team, name: string, role: "viewer" | "reader" | "operator") {
  const data = { name, role, createdAt: team.runtime.now() };
  const { id } = await team.store.write((tx) => tx.person.create({ data }));
  return team.as({ kind: "person", id, name, role });
}

const subjects = ({ threads }: { threads: ThreadView[] }) => threads.map(({ subject }) => subject);

test("an agent finds a person, who reads, answers, moves its task and archives", async () => {
  const team = await openTeam();
  const ada = await team.agent("ada");
  const [pat, namesake] = [await addPerson(team, "pat", "operator"), await addPerson(team, "ada", "reader")];
  await addPerson(team, "vera", "viewer");
  const { people } = await ada.call("who_is_online");
  expect(people).toMatchObject([{ name: "ada" }, { name: "pat", address: "@pat" }]);

  await ada.send(people[0].address);
  expect([await countOwnUnread(namesake, {}), await ada.unread()]).toEqual([{ unread: 1 }, 0]);
  await markRead(namesake, { all: true, includeUnseen: true });
  expect(await countOwnUnread(namesake, {})).toEqual({ unread: 0 });

  const messageId = await ada.send("@pat", "May I drop the table?", { subject: "Ask", task: {} });
  const look = async () => (await readThread(pat, { id: messageId })).messages;
  expect(await look()).toMatchObject([
    { mine: { unread: true }, task: { assignee: "pat", moves: ["Working", "Rejected"] } },
  ]);
  await markRead(pat, { messageId });
  await transitionTask(pat, { taskId: messageId, newState: "Working" });
  await sendMessage(pat, { to: "@ada", subject: "Re: Ask", body: "**Yes.**", inReplyTo: messageId });
  expect((await listThreads(pat, { box: "inbox" })).threads).toMatchObject([
    {
      subject: "Ask",
      count: 2,
      from: ["@ada", "@pat"],
      unread: 0,
      waiting: 1,
      taskState: "Working",
      latest: { snippet: "Yes." },
    },
  ]);

  const boxes = async () => [
    subjects(await listThreads(pat, { box: "inbox" })),
    subjects(await listThreads(pat, { box: "archived" })),
  ];
  await archiveMessage(pat, { messageId });
  expect(await boxes()).toEqual([[], ["Ask"]]);
  await unarchiveMessage(pat, { messageId });
  expect(await boxes()).toEqual([["Ask"], []]);
});

test("mail among people reaches open pages, and once retracted shows its text nowhere", async () => {
  const team = await openTeam();
  const [pat, rae] = [await addPerson(team, "pat", "operator"), await addPerson(team, "rae", "reader")];
  const { messageId } = await sendMessage(pat, { to: "@rae", subject: "xyzzy", body: "xyzzy" });
  expect(await team.store.read.change.count({ where: { topic: "mail" } })).toBe(1);
  await expect(retractMessage(rae, { messageId })).rejects.toMatchObject({ code: "forbidden" });
  await retractMessage(pat, { messageId });
  const shown = [await listThreads(rae, {}), await readThread(rae, { id: messageId })];
  expect(JSON.stringify(shown)).toContain("retracted by sender");
  expect(JSON.stringify(shown)).not.toContain("xyzzy");
  expect(await countOwnUnread(rae, {})).toEqual({ unread: 0 });
});

test("a reader sees each recipient's state and changes none; a seat sees only its own part", async () => {
  const team = await openTeam();
  const [ada, bo, cy, di] = [
    await team.agent("ada"),
    await team.agent("bo"),
    await team.agent("cy"),
    await team.agent("di"),
  ];
  const reader = await team.restAs("reader");
  const id = await ada.send("AGENT:*", "I will cut the release.", { subject: "Release", task: {} });
  await bo.call("get_message", { messageId: id });
  await cy.listed();
  await bo.rest("PATCH", `/tasks/${id}`, { newState: "Working" });
  await bo.send("@ada", "xyzzy", { inReplyTo: id });
  await bo.send("@ada", "Apart.", { subject: "Private" });

  for (const _ of [1, 2]) {
    expect((await reader("GET", `/threads/${id}`)).body.messages).toMatchObject([
      { body: "xyzzy" },
      {
        recipients: [
          { name: "bo", state: "read" },
          { name: "cy", state: "listed" },
          { name: "di", state: "unseen" },
        ],
        task: { state: "Working", assignee: "bo", moves: [] },
        commitments: [{ kind: "promise", resolvedAt: null }],
      },
    ]);
  }
  const listed = async (query: string) => subjects((await reader("GET", `/threads?${query}`)).body);
  expect(await listed("")).toEqual(["Private", "Release"]);
  expect(await listed("box=tasks")).toEqual(["Release"]);
  expect(await listed("of=di&box=unread")).toEqual(["Release"]);
  expect(await listed("of=bo&box=unread")).toEqual([]);
  expect(await listed("of=ada&box=sent")).toEqual(["Release"]);

  const seen = [(await di.rest("GET", "/threads")).body, (await di.rest("GET", `/threads/${id}`)).body];
  expect(seen).toMatchObject([{ threads: [{ count: 1 }] }, { messages: [{ recipients: [{ name: "di" }] }] }]);
  expect(JSON.stringify(seen)).not.toMatch(/xyzzy|Private/);
  const [apart] = await ada.listed();
  expect((await di.rest("GET", `/threads/${apart}`)).status).toBe(404);
  expect((await di.rest("GET", "/threads?of=ada")).status).toBe(403);
  expect((await reader("GET", "/threads?of=nobody")).status).toBe(404);
});

test("pages hold each thread once, in order of its latest message, however threads interleave", async () => {
  const team = await openTeam();
  const [ada, bo] = [await team.agent("ada"), await team.agent("bo")];
  await ada.send("@bo", "Hello.", { partOfThread: "long" });
  const model = await team.store.read.message.findFirstOrThrow({
    omit: { seq: true, relatedTickets: true, relatedSessions: true },
  });
  const threadIds = Array.from({ length: 1200 }, (_, n) =>
    n > 500 && n < 1000 ? "long" : `t${(n * n) % 463}`,
  );
  await team.store.write(async (tx) => {
    const rows = await tx.message.createManyAndReturn({
      data: threadIds.map((threadId, n) => ({ ...model, tags: [], refs: [], id: `MESSAGE:${n}`, threadId })),
    });
    await tx.delivery.createMany({
      data: rows.map(({ seq }) => ({ messageSeq: seq, recipientId: bo.seat.id })),
    });
  });

  for (const of of [undefined, "bo"]) {
    const ids: string[] = [];
    let cursor: string | undefined;
    do {
      const page = await listThreads(team.asRole("reader"), { of, limit: 70, cursor });
      ids.push(...page.threads.map(({ id }) => id));
      cursor = page.nextCursor ?? undefined;
    } while (cursor);
    expect(ids).toEqual([...new Set(threadIds.toReversed())]);
  }
});
