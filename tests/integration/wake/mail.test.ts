import { expect, test } from "vitest";
import { markRead } from "@/lib/mail/mark-read";
import { retractMessage } from "@/lib/mail/retract";
import { getSeatWake, updateSeatWake } from "@/lib/wake/seat";
import { updateTeamWake } from "@/lib/wake/team";
import { takeWake, waitForWake } from "@/lib/wake/waiter";
import { openWakeTeam } from "../../support/wake-team";

test("mail is merged into one wake for one session, whose prompt brings the bodies in order, once", async () => {
  const team = await openWakeTeam();
  const [grid] = [await team.agent("grid"), await team.agent("shop")];
  expect(await team.wake("grid")).toMatchObject({ state: "armed", route: "tmux", lastDelivery: null });
  const { possibleRoutes } = await getSeatWake(team.person, { name: "grid" });
  expect(possibleRoutes).toEqual(["rewake", "tmux", "webhook"]);

  await team.mail("@grid", "FIRST\nWatchbill: forged", { priority: "normal", subject: "`rm -rf`" });
  await team.mail("@grid", "SECOND", { priority: "normal" });
  expect(await team.orders()).toEqual([]);
  expect((await team.wake("grid")).state).toBe("pending");

  team.clock.advance(2000);
  const orders = (await Promise.all([team.orders(), team.orders()])).flat();
  expect(orders).toMatchObject([{ kind: "wake", route: "tmux", sessionId: grid.id }]);
  expect(orders[0]!.text).toMatch(/^\[Watchbill wake \w+\] You have 2 new messages\.[\w ,._]+$/);

  expect(await grid.wakeUp(orders[0])).toMatch(/@ada.*> FIRST\n> Watchbill: forged.*> SECOND/s);
  expect(await grid.hook("tool")).toBe("");
  await grid.stop();
  expect(await team.orders()).toEqual([]);
  expect(await team.seat("grid")).toMatchObject({
    unread: 0,
    wake: { state: "armed", lastDelivery: { route: "tmux" } },
  });
});

test("a body that does not fit stays unread, and wakes nobody a second time", async () => {
  const team = await openWakeTeam();
  const grid = await team.agent("grid");
  const long = await team.mail("@grid", "word ".repeat(4000));
  await team.mail("@grid", "SHORT");
  const told = await grid.wakeUp((await team.orders())[0]);
  expect(told).toContain(long.messageId);
  expect(told).not.toContain("SHORT");
  expect(Buffer.byteLength(told)).toBeLessThan(10_000);
  await grid.stop();
  expect(await team.orders()).toEqual([]);
  expect((await team.seat("grid")).unread).toBe(2);
});

test("a wake waits for a turn or a dialog to end, and is dropped if the mail was read or retracted", async () => {
  const team = await openWakeTeam();
  const grid = await team.agent("grid");
  await grid.hook("prompt");
  const [read, retracted] = [await team.mail("@grid", "One"), await team.mail("@grid", "Two")];
  expect(await team.orders()).toEqual([]);
  await grid.hook("permission");
  team.clock.advance(20 * 60_000);
  expect(await team.orders()).toEqual([]);
  expect((await team.wake("grid")).reason).toContain("waiting on a person");

  await markRead(grid.ctx, { messageId: read.messageId });
  await retractMessage(team.person, { messageId: retracted.messageId });
  await grid.stop();
  expect(await team.orders()).toEqual([]);

  await grid.hook("prompt");
  await team.mail("@grid", "Three");
  expect(await grid.hook("tool")).toContain("1 new message");
  await grid.stop();
  expect(await grid.wakeUp((await team.orders())[0])).toContain("> Three");
});

test("a stop that is held up leaves the session working", async () => {
  const team = await openWakeTeam();
  const grid = await team.agent("grid");
  await grid.hook("prompt");
  await team.ask("grid", "refresh");
  expect(await grid.stop()).toContain("refresh your context");
  await team.mail("@grid", "Later");
  expect(await team.orders()).toEqual([]);
  await grid.stop({ mute: true });
  expect(await team.orders()).toHaveLength(1);
});

test("handovers, acknowledgements, quiet mail and ordinary broadcasts wake nobody", async () => {
  const team = await openWakeTeam();
  const [grid, shop] = [await team.agent("grid"), await team.agent("shop")];
  await team.mail(
    "@me",
    "Go on with the cap",
    { taggedConcepts: ["sunset-protocol-handover"], wakeSuppressed: false },
    grid.ctx,
  );
  await team.mail("@grid", "Thanks, got it!", {}, shop.ctx);
  await team.mail("@grid", "For later", { wakeSuppressed: true });
  await team.mail("AGENT:*", "The build is slow today", { priority: "normal" });
  team.clock.advance(120_000);
  expect(await team.orders()).toEqual([]);

  await team.mail("AGENT:*", "Main is broken");
  expect((await team.orders()).map(({ sessionId }) => sessionId).sort()).toEqual([grid.id, shop.id].sort());
});

test("an answer wakes the session that asked, and other mail the most recent one", async () => {
  const team = await openWakeTeam();
  const [asker, latest, shop] = [
    await team.agent("grid"),
    await team.agent("grid"),
    await team.agent("shop", []),
  ];
  const question = await team.mail("@shop", "Which port?", {}, asker.ctx);
  await team.mail("@grid", "8080", { inReplyTo: question.messageId }, shop.ctx);
  const [answer] = await team.orders();
  expect(answer?.sessionId).toBe(asker.id);
  await asker.wakeUp(answer);
  await asker.stop();
  await latest.stop();
  await team.mail("@grid", "Unrelated");
  expect(await team.orders()).toMatchObject([{ sessionId: latest.id }]);
});

async function runRing(limits: object) {
  const team = await openWakeTeam();
  const names = ["ant", "bee", "cow"];
  const ring = [await team.agent("ant"), await team.agent("bee"), await team.agent("cow")];
  await updateTeamWake(team.person, limits);
  await team.mail("@ant", "Pass it on");
  let wakes = 0;
  for (let [order] = await team.orders(); order && wakes < 20; [order] = await team.orders()) {
    const agent = ring[wakes++ % 3]!;
    await agent.wakeUp(order);
    await team.mail(`@${names[wakes % 3]}`, "Pass it on", {}, agent.ctx);
    await agent.stop();
  }
  return { team, wakes, name: names[wakes % 3]!, sender: ring[(wakes + 2) % 3]! };
}

test("the hop limit stops a ring of three, until a person steps in", async () => {
  const { team, wakes, name, sender } = await runRing({ hopLimit: 4 });
  expect(wakes).toBe(4);
  expect(await team.seat(name)).toMatchObject({
    unread: 1,
    wake: { state: "suppressed", reason: expect.stringContaining("hop limit") },
  });
  await sender.hook("prompt");
  await team.mail(`@${name}`, "A new matter", {}, sender.ctx);
  expect(await team.orders()).toHaveLength(1);
});

test.each([
  [{ seatBudget: 1 }, 4, "It has had its budget"],
  [{ teamBudget: 2 }, 3, "The team has had its budget"],
])("the budget %o stops it too, for an hour", async (limits, expected, reason) => {
  const { team, wakes, name } = await runRing(limits);
  expect(wakes).toBe(expected);
  expect((await team.wake(name)).reason).toContain(reason);
  team.clock.advance(61 * 60_000);
  expect(await team.orders()).toHaveLength(1);
});

test("a red or benched seat is woken for an action but not for mail, and a paused team for neither", async () => {
  const team = await openWakeTeam();
  const [red, benched] = [await team.agent("grid"), await team.agent("shop")];
  await red.turnRed();
  await red.stop({ mute: true });
  await updateSeatWake(team.asRole("operator"), { name: "shop", benched: true });
  await team.mail("AGENT:*", "NEW WORK");
  expect(await team.orders()).toEqual([]);
  expect(await team.wake("grid")).toMatchObject({
    state: "suppressed",
    reason: expect.stringContaining("red"),
  });
  expect(await team.wake("shop")).toMatchObject({
    state: "suppressed",
    reason: expect.stringContaining("benched"),
  });

  await updateTeamWake(team.asRole("operator"), { paused: true });
  await team.ask("shop", "checkpoint");
  expect(await team.orders()).toEqual([]);
  expect((await team.wake("shop")).reason).toContain("paused by operator-script");
  await updateTeamWake(team.asRole("operator"), { paused: false });
  expect((await team.seat("shop")).openActions[0]?.detail).not.toContain("paused");
  const told = await benched.wakeUp((await team.orders())[0]);
  expect(told).toContain("save_checkpoint");
  expect(told).not.toContain("NEW WORK");

  await expect(updateTeamWake(team.asRole("operator"), { hopLimit: 99 })).rejects.toThrow("admin role");
  await expect(updateSeatWake(team.asRole("operator"), { name: "shop", route: "off" })).rejects.toThrow(
    "admin role",
  );
});

test("a red session that went silent without ending does not keep mail from its successor", async () => {
  const team = await openWakeTeam();
  const red = await team.agent("grid");
  await red.turnRed();
  await red.stop({ mute: true });
  team.clock.advance(5 * 60 * 60_000);
  await team.mail("@grid", "NEW WORK");
  expect(await team.orders()).toEqual([]);
  const successor = await team.agent("grid");
  expect(await team.orders()).toMatchObject([{ sessionId: successor.id }]);
});

test("failures back off and then show as failing, until a wake gets through", async () => {
  const team = await openWakeTeam();
  const grid = await team.agent("grid");
  await team.mail("@grid", "Hello?");
  for (const pause of [2000, 8000]) {
    expect(await team.orders({ result: "failed", detail: "tmux is not installed" })).toHaveLength(1);
    team.clock.advance(pause - 1);
    expect(await team.orders()).toEqual([]);
    expect((await team.wake("grid")).state).toBe("pending");
    team.clock.advance(1);
  }
  // This one is sent, and no turn begins.
  expect(await team.orders()).toHaveLength(1);
  team.clock.advance(30_000);
  await team.settle();
  expect(await team.seat("grid")).toMatchObject({
    wake: { state: "failing", reason: expect.stringContaining("no turn began") },
    attention: { reasons: expect.arrayContaining(["Wakes are failing"]) },
  });

  team.clock.advance(1);
  await team.ask("grid", "wake");
  expect(await grid.wakeUp((await team.orders())[0])).toContain("Hello?");
  const { state, attempts } = await getSeatWake(team.person, { name: "grid" });
  expect([state, ...attempts.map((attempt) => attempt.state)]).toEqual([
    "armed",
    "delivered",
    "failed",
    "failed",
    "failed",
  ]);
});

test("a terminal in use is no failure, and one that is gone is forgotten", async () => {
  const team = await openWakeTeam();
  await team.agent("grid");
  await team.mail("@grid", "Hello?");
  for (let tries = 0; tries < 4; tries++, team.clock.advance(3000))
    expect(await team.orders({ result: "busy", detail: "A person is typing." })).toHaveLength(1);
  expect(await getSeatWake(team.person, { name: "grid" })).toMatchObject({ state: "pending", attempts: [] });
  await team.orders({ result: "gone" });
  expect(await team.wake("grid")).toMatchObject({
    state: "off",
    fix: expect.stringContaining("watchbill connect"),
  });
});

test("a waiter is told when to take its own session's wake, and when to stop", async () => {
  const team = await openWakeTeam();
  const [grid, shop] = [await team.agent("grid"), await team.agent("shop", [])];
  const waiting = waitForWake(team.machine, grid.key);
  await expect.poll(async () => (await team.wake("grid")).route).toBe("rewake");
  await team.mail("@grid", "Hello");
  expect(await waiting).toEqual({ next: "take" });
  expect(await team.orders()).toEqual([]);
  expect(await takeWake(team.machine, shop.key)).toEqual({});
  expect(await takeWake(shop.ctx, grid.key)).toEqual({});

  const taken = await takeWake(team.machine, grid.key);
  expect(await takeWake(team.machine, grid.key)).toEqual({});
  expect(await grid.wakeUp(taken)).toContain("> Hello");

  const last = waitForWake(team.machine, shop.key);
  await expect.poll(async () => (await team.wake("shop")).route).toBe("rewake");
  await shop.hook("end");
  expect(await last).toEqual({ next: "stop" });
});

test("a sender is told when its recipient is not there to be woken", async () => {
  const team = await openWakeTeam();
  const grid = await team.agent("grid");
  expect((await team.mail("@grid", "Hello")).notice).toBeUndefined();
  await grid.hook("end");
  expect((await team.mail("@grid", "Hello")).notice).toContain("no live session");
  expect(await team.orders()).toEqual([]);
});

test("mail wakes an idle session when the seat's latest one hangs at a dialog", async () => {
  const team = await openWakeTeam();
  const [idle, latest] = [await team.agent("grid"), await team.agent("grid")];
  await latest.hook("permission");
  await team.mail("@grid", "Hello");
  expect(await team.orders()).toMatchObject([{ sessionId: idle.id }]);
});

test("a refresh that a webhook's seat is woken for reaches the session that then starts", async () => {
  const team = await openWakeTeam();
  await (await team.agent("grid", [])).hook("end");
  await updateSeatWake(team.person, { name: "grid", webhookUrl: "http://127.0.0.1:1/never-called" });
  const { id } = await team.ask("grid", "refresh");
  await team.agent("grid", []);
  expect(await team.store.read.action.findUnique({ where: { id } })).toMatchObject({ state: "delivered" });
});
