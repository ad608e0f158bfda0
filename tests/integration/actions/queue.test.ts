import { expect, test } from "vitest";
import { cancelAction } from "@/lib/actions/cancel";
import { collectQueued } from "@/lib/actions/collect";
import { compactContext } from "@/lib/actions/compact-context";
import { getAction } from "@/lib/actions/list";
import { requestAction } from "@/lib/actions/request";
import { listCheckpoints } from "@/lib/checkpoints/list";
import { saveCheckpoint } from "@/lib/checkpoints/save";
import { listMessages } from "@/lib/mail/list";
import { markRead } from "@/lib/mail/mark-read";
import { noteConnected } from "@/lib/seats/connected";
import { insertSeat } from "../../support/rows";
import { openWakeTeam } from "../../support/wake-team";

const CHECKPOINT = {
  completedWork: "Backoff",
  remainingTasks: "The cap",
  keyContext: "Fifty",
  files: ["a.ts"],
};

async function open() {
  const team = await openWakeTeam();
  const settled = async ({ id }: { id: string }) => {
    await team.settle();
    return getAction(team.person, { id });
  };
  return { team, settled, grid: await team.agent("grid") };
}

test("actions reach an idle agent one by one, in order, and a double click makes one", async () => {
  const { team, grid, settled } = await open();
  const [refresh, twin] = await Promise.all([team.ask("grid", "refresh"), team.ask("grid", "refresh")]);
  const recover = await team.ask("grid", "recover");
  const checkpoint = await team.ask("grid", "checkpoint");
  expect(twin.id).toBe(refresh.id);

  expect(await grid.wakeUp((await team.orders())[0])).toMatch(
    /ada asks you to refresh.*Do not widen your scope/s,
  );
  expect(await settled(refresh)).toMatchObject({ state: "delivered" });
  expect(await grid.stop()).toContain("ack_recovery");
  await grid.stop({ mute: true });
  expect([(await settled(refresh)).state, (await settled(recover)).state]).toEqual(["done", "delivered"]);

  expect(await grid.wakeUp((await team.orders())[0])).toContain("save_checkpoint");
  const saved = await saveCheckpoint(grid.ctx, CHECKPOINT);
  expect(await settled(checkpoint)).toMatchObject({ state: "done", checkpointId: saved.id, expiresAt: null });
  await grid.stop();
  expect(await team.orders()).toEqual([]);
});

test("a refresh names the files that have gone stale", async () => {
  const { team, grid } = await open();
  await grid.write(grid.lines.compaction(100_000), grid.lines.reply("Back.", 10_000));
  await team.ask("grid", "refresh");
  expect(await grid.hook("prompt")).toContain("/work/grid/retry.ts");
});

test("a checkpoint that the agent does not save is drawn from the record, and marked so", async () => {
  const { team, grid, settled } = await open();
  const ignored = await team.ask("grid", "checkpoint");
  await grid.wakeUp((await team.orders())[0]);
  await grid.stop();
  expect(await settled(ignored)).toMatchObject({
    state: "done",
    detail: expect.stringContaining("drawn from the record"),
  });

  await grid.hook("end");
  const unasked = await settled(await team.ask("grid", "checkpoint"));
  expect(unasked).toMatchObject({ state: "done", deliveredAt: null });
  const { checkpoints } = await listCheckpoints(team.person, { name: "grid" });
  expect(checkpoints).toMatchObject([
    { id: unasked.checkpointId, origin: "record", files: [expect.stringContaining("retry.ts")] },
    { origin: "record" },
  ]);
});

test("a compaction comes after earlier mail and before later mail, and touches no other seat", async () => {
  const { team, grid, settled } = await open();
  await team.agent("shop");
  await team.mail("@grid", "BEFORE", { wakeSuppressed: true });
  const compact = await team.ask("grid", "compact");
  await team.mail("@grid", "AFTER");
  const refresh = await team.ask("grid", "refresh");

  const told = [await grid.wakeUp((await team.orders())[0]), await grid.hook("tool")];
  expect(await listMessages(grid.ctx, {})).toMatchObject({ totalCount: 1 });
  await markRead(grid.ctx, { all: true, includeUnseen: true });
  expect(await team.orders()).toEqual([]);
  told.push(await grid.stop());
  expect(await team.orders()).toMatchObject([{ kind: "compact", sessionId: grid.id }]);
  await expect(cancelAction(team.person, { id: compact.id })).rejects.toThrow("too late");

  await grid.hook("pre-compact");
  team.clock.advance(3 * 60_000);
  expect(await settled(compact)).toMatchObject({ state: "delivered" });
  expect(await team.orders()).toEqual([]);
  expect(told.join()).toContain("BEFORE");
  expect([...told, await grid.hook("start", { source: "compact" })].join()).not.toMatch(
    /AFTER|asks you to refresh/,
  );

  await grid.write(grid.lines.compaction(20_000));
  expect(await settled(compact)).toMatchObject({ state: "done" });
  team.clock.advance(1000);
  const afterwards = await grid.wakeUp((await team.orders())[0]);
  expect(afterwards).toContain("AFTER");
  expect(afterwards).not.toContain("BEFORE");
  expect(await settled(refresh)).toMatchObject({ state: "delivered" });
});

test("a compaction without a boundary is not observed, lets the mail go, and is done if one comes late", async () => {
  const { team, grid, settled } = await open();
  const compact = await compactContext(grid.ctx, {});
  await team.orders();
  await team.mail("@grid", "AFTER");
  team.clock.advance(60_000);
  expect(await settled(compact)).toMatchObject({ state: "not-observed", requestedBy: "grid" });
  expect(await team.orders()).toMatchObject([{ kind: "wake" }]);
  await grid.write(grid.lines.compaction(20_000));
  expect(await settled(compact)).toMatchObject({ state: "done" });
});

test("anyone but an operator or the seat is denied a compaction, which is audited and queues nothing", async () => {
  const { team } = await open();
  const shop = await team.agent("shop");
  for (const caller of [shop.ctx, team.machine, team.asRole("reader")])
    await expect(team.ask("grid", "compact", {}, caller)).rejects.toMatchObject({ code: "forbidden" });
  expect(await team.store.read.auditEntry.count({ where: { outcome: "denied" } })).toBe(3);
  expect(await team.store.read.action.count()).toBe(0);
});

test("what cannot be delivered says why, holds nothing up, and expires; what is cancelled is never sent", async () => {
  const { team, settled } = await open();
  const shop = await team.agent("shop", []);
  expect((await team.seat("shop")).abilities).toMatchObject({
    compact: { works: "never", fix: expect.stringContaining("tmux") },
    refresh: { works: "later" },
  });
  const compact = await team.ask("shop", "compact");
  expect(compact).toMatchObject({ state: "queued", detail: expect.stringContaining("tmux") });
  await team.mail("@shop", "Hello");
  expect(await shop.hook("prompt")).toContain("1 new message");

  await cancelAction(team.person, { id: (await team.ask("grid", "compact")).id });
  expect(await team.orders()).toEqual([]);

  const delegation = await team.ask("grid", "delegate", { to: "shop", checkpoint: CHECKPOINT });
  team.clock.set(compact.expiresAt!);
  expect([(await settled(compact)).state, (await settled(delegation)).state]).toEqual(["expired", "queued"]);
  team.clock.set(delegation.expiresAt!);
  expect(await settled(delegation)).toMatchObject({ state: "expired" });
  expect(
    await team.store.read.message.count({ where: { id: delegation.messageId!, taskState: "Expired" } }),
  ).toBe(1);
});

test("an action goes only to the session that it names", async () => {
  const { team, grid } = await open();
  const other = await team.agent("grid");
  await team.ask("grid", "refresh", { sessionId: grid.id });
  expect(await other.hook("prompt")).toBe("");
  expect(await collectQueued(other.ctx)).toBeUndefined();
  expect(await team.orders()).toMatchObject([{ sessionId: grid.id }]);
});

test("an agent without hooks gets its instruction with a tool's result, once", async () => {
  const { team, settled } = await open();
  const bot = team.asSeat(await insertSeat(team.runtime, "bot"));
  await noteConnected(bot);
  const checkpoint = await team.ask("bot", "checkpoint");
  expect(await settled(checkpoint)).toMatchObject({ state: "queued" });
  expect(await collectQueued(bot)).toContain("save_checkpoint");
  expect(await collectQueued(bot)).toBeUndefined();
  expect(await settled(checkpoint)).toMatchObject({ state: "delivered" });
});

test("a session that compacts while a request waits is not compacted again", async () => {
  const { team, grid, settled } = await open();
  await grid.write(grid.lines.compaction(100_000), grid.lines.reply("Back.", 10_000));
  await grid.hook("prompt");
  const compact = await team.ask("grid", "compact");
  expect(await settled(compact)).toMatchObject({ state: "queued" });
  await grid.hook("tool");
  await grid.write(grid.lines.compaction(160_000), grid.lines.reply("Back.", 10_000));
  await grid.stop();
  expect(await settled(compact)).toMatchObject({ state: "done", deliveredAt: null });
  expect(await team.orders()).toEqual([]);
});

test("two sessions of a seat that ask to be compacted get an action each", async () => {
  const { team, grid } = await open();
  const other = await team.agent("grid");
  for (const { ctx } of [grid, other, other]) await compactContext(ctx, {});
  expect((await team.seat("grid")).openActions).toMatchObject([
    { sessionId: grid.id },
    { sessionId: other.id },
  ]);
});

test("a delegation that is repeated after its receiver opened it makes no second task", async () => {
  const { team, settled } = await open();
  const shop = await team.agent("shop");
  const delegate = () => team.ask("grid", "delegate", { to: "shop", checkpoint: CHECKPOINT });
  const first = await delegate();
  await shop.hook("prompt");
  expect(await settled(first)).toMatchObject({ state: "delivered" });
  expect((await delegate()).id).toBe(first.id);
});

test("a rate-limited session is woken only once a person asks, even for what it had asked itself", async () => {
  const { team, grid } = await open();
  await team.store.write((tx) => tx.session.updateMany({ data: { activity: "rate-limited" } }));
  await team.mail("@grid", "Hello");
  const own = await team.ask("grid", "refresh", {}, grid.ctx);
  expect(await team.orders()).toEqual([]);
  expect((await team.ask("grid", "refresh")).id).toBe(own.id);
  expect(await team.orders()).toMatchObject([{ kind: "wake" }]);
});

test("a seat cancels what it asked for itself, but not what a person asked of it too", async () => {
  const team = await openWakeTeam();
  const seat = team.asSeat(await insertSeat(team.runtime, "bot"));
  const own = await requestAction(seat, { name: "bot", kind: "refresh" });
  expect((await cancelAction(seat, { id: own.id })).state).toBe("cancelled");

  const joined = await requestAction(seat, { name: "bot", kind: "refresh" });
  expect((await team.ask("bot", "refresh")).id).toBe(joined.id);
  for (const { id } of [joined, await team.ask("bot", "checkpoint")])
    await expect(cancelAction(seat, { id })).rejects.toThrow("needs the operator role");
});
