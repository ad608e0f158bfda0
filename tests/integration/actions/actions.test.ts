import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { saveCheckpoint } from "@/lib/checkpoints/save";
import { recoverContext } from "@/lib/recovery/recover-context";
import { SECRET } from "../../support/mcp-team";
import { openWatchedTeam } from "../../support/watched-team";

const CHECKPOINT = {
  completedWork: "Parser.",
  remainingTasks: "Printer.",
  keyContext: "Keep the API.",
  files: ["a.ts"],
};
const RECOVER = { kind: "recover" };
const DELEGATE = { kind: "delegate", to: "bob", checkpoint: CHECKPOINT };

async function openPair() {
  const team = await openWatchedTeam();
  const ada = team.session("ada");
  await ada.turn("Write the parser", "The parser works.", 20_000);
  await team.admin("POST", "/seats", { name: "bob", harness: "codex" });
  const ask = (body: object, key?: string) =>
    team.admin("POST", "/seats/ada/actions", body, key ? { "Idempotency-Key": key } : {});
  const inbox = async () => (await team.admin("GET", "/seats/bob/mail")).body.messages;
  return { ...team, ada, ask, inbox };
}

describe("requesting an action", () => {
  test.each([RECOVER, DELEGATE])("a double click on $kind makes one action", async (body) => {
    const { ask, admin, inbox } = await openPair();
    const answers = await Promise.all([ask(body), ask(body), ask(body)]);
    expect(new Set(answers.map((answer) => answer.body.id)).size).toBe(1);
    expect((await admin("GET", "/seats/ada")).body.openActions).toMatchObject([
      { kind: body.kind, state: "queued" },
    ]);
    expect(await inbox()).toHaveLength(body === DELEGATE ? 1 : 0);
  });

  test("an Idempotency-Key gives the same action after it has moved on, and fits one request only", async () => {
    const { ask, seat, store } = await openPair();
    const { id } = (await ask(RECOVER, "k1")).body;
    await recoverContext((await seat("ada")).ctx, {});
    expect((await ask(RECOVER, "k1")).body).toMatchObject({ id, state: "delivered" });
    expect(await store.read.recovery.count()).toBe(1);
    expect((await ask(DELEGATE, "k1")).status).toBe(409);
    expect((await ask(RECOVER, "k2")).body.id).not.toBe(id);
  });

  test("a reader and another seat are denied, audited, and change nothing", async () => {
    const { restAs, seat, store } = await openPair();
    for (const rest of [await restAs("reader"), (await seat("bob")).rest]) {
      expect((await rest("POST", "/seats/ada/actions", RECOVER)).status).toBe(403);
    }
    expect(await store.read.auditEntry.count({ where: { outcome: "denied" } })).toBe(2);
    expect([await store.read.action.count(), await store.read.recovery.count()]).toEqual([0, 0]);
    expect((await (await seat("ada")).rest("POST", "/seats/ada/actions", RECOVER)).status).toBe(201);
  });

  test.each([
    [{ kind: "explode" }, /one of recover, refresh/],
    [{ ...RECOVER, sessionId: "nope" }, /no session "nope"/],
    [{ ...DELEGATE, to: "nobody" }, /no seat "nobody"/],
    [{ ...DELEGATE, to: "ada" }, /another seat/],
    [{ ...DELEGATE, checkpoint: {} }, /completedWork.*remainingTasks.*keyContext.*files/],
    [{ ...DELEGATE, checkpoint: { ...CHECKPOINT, keyContext: " \n" } }, /keyContext/],
    [{ ...DELEGATE, checkpoint: { ...CHECKPOINT, files: [" "] } }, /at least one file/],
  ])("refuses %j and stores nothing", async (body, message) => {
    const { ask, store } = await openPair();
    expect((await ask(body)).body.error.message).toMatch(message);
    expect([
      await store.read.action.count(),
      await store.read.checkpoint.count(),
      await store.read.message.count(),
    ]).toEqual([0, 0, 0]);
  });

  test("cancelling a delegation takes its mail back", async () => {
    const { ask, admin, inbox } = await openPair();
    const { id } = (await ask(DELEGATE)).body;
    expect((await admin("GET", "/seats/bob")).body.unread).toBe(1);
    expect((await admin("POST", `/actions/${id}/cancel`, {})).body.state).toBe("cancelled");
    expect((await admin("GET", "/seats/bob")).body.unread).toBe(0);
    expect(await inbox()).toMatchObject([{ taskState: "Canceled", retracted: true }]);
  });
});

describe("checkpoints", () => {
  test("the draft quotes the record, the open turn and its failures included", async () => {
    const { ada, admin } = await openPair();
    await ada.write(ada.prompt("Now the printer"), ada.edit(join(ada.cwd, "src/print.ts")));
    await ada.fail();
    expect((await admin("GET", "/seats/ada/checkpoint-draft")).body).toEqual({
      completedWork: "Asked: Write the parser\nReply: The parser works.",
      remainingTasks: "- Finish the request in progress: Now the printer",
      keyContext: expect.stringContaining("Opening request: Write the parser"),
      files: ["src/print.ts"],
      blockers: expect.stringContaining("the shard is red"),
    });
  });

  test("the agent's own checkpoint leads the draft, with what it did afterwards in the same turn", async () => {
    const { ada, admin, seat, clock } = await openPair();
    clock.advance(1000);
    await ada.write(ada.prompt("Now the printer"));
    clock.advance(1000);
    await saveCheckpoint((await seat("ada")).ctx, { ...CHECKPOINT, keyContext: `Use ${SECRET}` });
    clock.advance(1000);
    await ada.write(ada.edit(join(ada.cwd, "b.ts")), ada.reply("The printer works.", 30_000));
    const draft = (await admin("GET", "/seats/ada/checkpoint-draft")).body;
    expect(draft).toMatchObject({
      completedWork: "Parser.\n\nAsked: Now the printer\nReply: The printer works.",
      files: ["b.ts", "a.ts"],
    });
    expect(JSON.stringify(draft)).not.toContain(SECRET);
  });

  test("turning red saves one checkpoint, whatever the agent does", async () => {
    const { ada, admin } = await openPair();
    await ada.turn("Go on", "More is done.", 160_000);
    await ada.fail();
    await ada.fail();
    expect((await admin("GET", "/seats/ada/checkpoints")).body.checkpoints).toMatchObject([
      { origin: "record", completedWork: expect.stringContaining("More is done.") },
    ]);
  });
});
