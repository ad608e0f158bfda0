import { expect, test } from "vitest";
import { watchSubagents } from "@/lib/delegation/subagent";
import { delegateWork } from "@/lib/delegation/tool";
import { openSession } from "@/lib/ingest/open-session";
import { claimLane } from "@/lib/lanes/claim";
import { openMessage } from "@/lib/mail/open";
import { insertSeat } from "../../support/rows";
import { CHECKPOINT, openGiver } from "./team";

test("the lane moves when the receiver accepts, and not when it declines or is too late", async () => {
  const team = await openGiver();
  await insertSeat(team.runtime, "bob");
  const grid = await team.asSeat("grid", team.giver.sessionId);
  await claimLane(grid, { lane: "acme/grid#7" });
  const lanes = async () => [(await team.seat()).lane?.number, (await team.seat("bob")).lane?.number];

  await team.answer((await team.delegate({ to: "bob" })).body, "Rejected");
  const cancelled = (await team.delegate({ to: "bob" })).body;
  await team.admin("POST", `/actions/${cancelled.id}/cancel`, {});
  expect(await team.answer(cancelled, "Working")).toMatchObject({ success: false });
  expect(await lanes()).toEqual([7, undefined]);

  const sent = await delegateWork(grid, { to: "@bob", ...CHECKPOINT });
  await team.answer({ to: "bob", messageId: sent.messageId! }, "Working");
  expect(await lanes()).toEqual([undefined, 7]);
  expect(await team.action(sent.id)).toMatchObject({ state: "done", mode: "seat", seat: "grid", to: "bob" });
});

test("a request is refused with its cause, and a benched receiver is said not to be woken", async () => {
  const team = await openGiver();
  await insertSeat(team.runtime, "bob");
  const incomplete = { ...CHECKPOINT, remainingTasks: " " };
  for (const [asked, cause] of [
    [{}, "to: Name the seat"],
    [{ to: "bob", harness: "codex" }, 'Only mode "fresh"'],
    [{ mode: "subagent", to: "bob" }, "A sub-agent has no seat"],
    [{ mode: "fresh", harness: "/bin/sh" }, "can start claude-code, codex, gemini"],
    [{ mode: "fresh", to: "../etc" }, "A seat's name has letters"],
    [{ mode: "fresh", cwd: "/" }, "cwd"],
    [{ mode: "subagent", checkpoint: incomplete }, "Say what is left to do"],
    [{ mode: "fresh", checkpoint: incomplete }, "Say what is left to do"],
  ] as const) {
    expect(await team.delegate(asked)).toMatchObject({
      status: 400,
      body: { error: { message: expect.stringContaining(cause) } },
    });
  }
  expect((await team.delegate({ mode: "subagent" }, "bob")).body.error.message).toContain("no live session");
  await expect(delegateWork(team.asRole("admin"), { to: "bob", ...CHECKPOINT })).rejects.toMatchObject({
    code: "forbidden",
  });
  expect(await team.store.read.action.count()).toBe(0);

  await team.admin("PATCH", "/seats/bob/wake", { benched: true });
  expect((await team.delegate({ to: "bob" })).body.detail).toContain("benched");
});

test("a sub-agent's delegation is done by one that starts afterwards, and else is not observed", async () => {
  const team = await openGiver();
  const { giver, collector } = team;
  const startSubagent = (sessionId: string) =>
    openSession(
      collector,
      collector.host,
      {
        harness: "claude-code",
        sessionId,
        role: "subagent",
        parentSessionId: giver.sessionId,
        cwd: team.checkout,
        remoteUrl: null,
        checkout: null,
      },
      null,
    );
  const aMinuteOn = { ...collector, now: () => new Date(Date.now() + 60_000) };
  await startSubagent("earlier");

  const ignored = (await team.delegate({ mode: "subagent" })).body;
  const told = await giver.hook("UserPromptSubmit", { prompt: "Go on." });
  expect(told).toMatch(/the Agent tool[\s\S]*\n> Add jitter[\s\S]*\n> - src\/retry\.ts/);
  await watchSubagents(aMinuteOn);
  expect(await team.action(ignored.id)).toMatchObject({ state: "delivered" });
  await giver.hook("Stop");
  await watchSubagents(aMinuteOn);
  expect(await team.action(ignored.id)).toMatchObject({
    state: "not-observed",
    detail: expect.stringContaining("no sub-agent was seen"),
  });

  const keyContext = `${"Überall 文脈. ".repeat(1200)}THE END`;
  const long = (await team.delegate({ mode: "subagent", checkpoint: { ...CHECKPOINT, keyContext } })).body;
  const cut = (await giver.hook("UserPromptSubmit", { prompt: "Go on." }))!;
  expect(Buffer.byteLength(cut)).toBeLessThanOrEqual(10_000);
  expect(cut).toContain("> - src/retry.ts");
  expect(cut).toContain(`get_message ${long.messageId}`);
  expect((await openMessage(await team.asSeat("grid"), { messageId: long.messageId })).body).toContain(
    "THE END",
  );
  await startSubagent("later");
  await watchSubagents(collector);
  expect(await team.action(long.id)).toMatchObject({ state: "done" });
});
