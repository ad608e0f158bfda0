import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { heldAfter } from "@/lib/actions/session-queue";
import { listSources } from "@/lib/collector/folders";
import { carryingOrders } from "@/lib/courier/orders";
import { createStarter } from "@/lib/delegation/start/serve";
import { BATCH_VERSION } from "@/lib/ingest/batch";
import type { Call } from "@/lib/link/link";
import { localMachine } from "@/lib/link/local";
import { LINK_OPERATIONS } from "@/lib/link/operations";
import { Offline } from "@/lib/link/remote/faults";
import { reportOwnMachine } from "@/lib/machines/heartbeat";
import { updateSeat } from "@/lib/seats/update";
import { settleOverdueOrders } from "@/lib/wake/overdue";
import type { Order } from "@/lib/wake/protocol";
import { openTestStore, type TestStore } from "../../support/store";
import { claudeSession } from "../../support/transcripts";
import { openWakeTeam } from "../../support/wake-team";
import { openGiver } from "../delegation/team";
import { machineOf } from "../machines/machine";

function callsOf({ runtime }: Pick<TestStore, "runtime">, host: string) {
  const ctx = { ...runtime, caller: { kind: "machine", name: host, host } } as const;
  return ((name, input) => LINK_OPERATIONS[name].invoke(ctx, input)) as Call;
}

test("another machine's token gets nothing of a machine's seats, and changes nothing of them", async () => {
  const team = await openWakeTeam();
  const db = team.store.read;
  const [own, other] = [callsOf(team, team.runtime.host), callsOf(team, "other")];
  const grid = await team.agent("grid");
  await updateSeat(team.person, { name: "grid", conversations: true });
  await grid.write(
    grid.lines.compaction(150_000),
    grid.lines.prompt("Go on"),
    grid.lines.reply("Done.", 100),
  );
  await grid.stop();
  await team.store.write((tx) => tx.seat.updateMany({ data: { harness: "codex" } }));
  await team.mail("@grid", "Port the lexer.", { task: {} });
  await team.store.write((tx) => tx.seat.updateMany({ data: { harness: "claude-code" } }));
  team.clock.advance(10_000);
  const { id: sessionId } = await db.session.findFirstOrThrow();
  const { id: messageId } = await db.message.findFirstOrThrow();

  const seenBy = async (call: Call) => ({
    sources: (await call("inventory", {})).sources,
    sessions: (await call("checkouts", {})).sessions,
    maps: (await call("maps", {})).wanted,
    origin: [(await call("origin", { sessionId })).origin].filter(Boolean),
    files: (await call("work-files", {})).due,
    owed: (await call("conversations", {})).sessionIds,
    conversation: [(await call("conversation", { sessionId })).file].filter(Boolean),
    orders: (await call("orders", {})).orders,
  });
  for (const [what, seen] of Object.entries(await seenBy(other))) expect(seen, what).toEqual([]);
  const seen = await seenBy(own);
  for (const [what, items] of Object.entries(seen)) expect(items, what).toHaveLength(1);

  const rows = () =>
    Promise.all([
      db.dispatch.findMany(),
      db.session.findMany(),
      db.source.findMany(),
      db.workFile.findMany(),
      db.conversation.findMany(),
    ]);
  const before = await rows();
  await other("outcome", { id: seen.orders[0]!.id, outcome: { result: "failed" } });
  await other("moved", { sessionId, checkoutDir: "/elsewhere" });
  await other("missing", { path: seen.sources[0]!.path });
  await other("work-files-done", { folder: "/work", done: [{ messageId, result: "removed" }] });
  await other("conversation-done", { sessionId, end: 1, path: "/etc/hosts" });
  expect(await rows()).toEqual(before);

  const { cursor: after } = await other("wait", { after: null });
  const waiting = other("wait", { after });
  await grid.write(grid.lines.prompt("Nobody else's business"));
  expect((await own("wait", { after })).topics).toContain("transcript");
  await other("status", { backlog: 1, errors: {} });
  expect((await waiting).topics).toEqual(["sources"]);
});

test("only its own machine takes a start, once, and no other can end it or give it a session", async () => {
  const team = await openGiver();
  const [own, other] = [callsOf(team, team.runtime.host), callsOf(team, "other")];
  const offer = { harnesses: ["claude-code"], limit: 3 };
  await own("starts", { offer });
  const { id } = (await team.delegate({ mode: "fresh" })).body;

  expect(await other("starts", { offer })).toEqual({ running: [], waiting: [] });
  expect(await other("start", { id })).toEqual({ taken: null });
  const takers = await Promise.all([own("start", { id }), own("start", { id })]);
  expect(takers.filter(({ taken }) => taken)).toHaveLength(1);
  await other("start-session", { id, sessionId: "stolen", checkout: null, remoteUrl: null });
  await other("start-ended", { id, ran: true, fault: null });
  expect((await own("starts", { offer })).running).toMatchObject([{ id, seated: false }]);

  // The answer never came, so nothing runs, and nothing is started in its place.
  await createStarter(localMachine(team.runtime))();
  expect(await team.action(id)).toMatchObject({ state: "failed" });
});

test("an outcome that could not be reported is kept through a restart, and its wake is not sent again", async () => {
  const team = await openWakeTeam();
  await team.agent("grid");
  await team.mail("@grid", "Please review this.");
  team.clock.advance(10_000);
  const machine = localMachine(team.runtime);
  const carried: Order[] = [];
  async function runOnce(call: Call) {
    const duty = carryingOrders({ ...machine, link: { ...machine.link, call } }, async (order) => {
      carried.push(order);
      return { result: "sent" };
    });
    await duty.run();
    await duty.finish!();
  }

  await runOnce((name, input) =>
    name === "outcome" ? Promise.reject(new Offline("Away.")) : machine.link.call(name, input),
  );
  team.clock.advance(60_000);
  await settleOverdueOrders(team.system);
  team.clock.advance(60_000);
  await runOnce(machine.link.call);

  expect(carried).toHaveLength(1);
  expect(await team.store.read.dispatch.findMany()).toMatchObject([{ state: "delivered" }]);
  expect(readdirSync(join(machine.home, "collector", "outcomes"))).toEqual([]);
});

test("no token can have a server read a folder of its own machine, or pass for that machine's collector", async () => {
  const t = await openTestStore();
  const replica = { ...t.system, host: "replica" };
  await reportOwnMachine(replica);
  for (const host of [t.runtime.host, replica.host]) {
    await expect((await machineOf(t, host)).beat()).rejects.toThrow();
    const offer = callsOf(t, host)("offer", { offered: [], watch: ["/home"] });
    await expect(offer).rejects.toThrow("a server's own machine");
  }
  expect(await t.store.read.watchedFolder.count()).toBe(0);
});

test("a bundle fails as a whole when the database is away, and not for one bad batch", async () => {
  const t = await openTestStore();
  const batch = {
    ...{ version: BATCH_VERSION, path: "/t/a.jsonl", follows: null, stamp: null, modifiedAt: 0 },
    cursor: { offset: 1, fingerprint: "f" },
    opening: null,
    records: ["no JSON"],
    lost: { torn: 0, oversize: 0, undecodable: 0, tornTail: false },
  };
  expect(await callsOf(t, "far")("batches", { batches: [batch] })).toEqual({ receipts: [null] });

  const agent = claudeSession();
  const place = { cwd: "/work/a", remoteUrl: null, checkout: null, parentSessionId: null };
  const opening = { harness: "claude-code", sessionId: agent.sessionId, role: "main", ...place } as const;
  const store = { ...t.store, write: () => Promise.reject(new Error("Connection terminated")) };
  const batches = [{ ...batch, opening, records: [agent.prompt("Go").trim()] }];
  await expect(
    callsOf({ runtime: { ...t.runtime, store } }, "far")("batches", { batches }),
  ).rejects.toThrow();
});

test("a machine that has stopped reporting is not said to be reading its backlog", async () => {
  const t = await openTestStore();
  const [box, call] = [await machineOf(t, "box"), callsOf(t, "box")];
  await box.beat();
  await call("offer", { offered: [{ path: "/t", label: "t" }], watch: ["/t"] });
  await call("status", { backlog: 7, errors: {} });
  expect((await listSources(t.system, {})).backlog).toBe(7);
  await box.beat({ stopping: true });
  expect((await listSources(t.system, {})).backlog).toBe(0);
});

test("a seat on another machine can be woken and compacted just while its collector runs", async () => {
  const team = await openWakeTeam({ host: "far" });
  const far = await machineOf(team, "far");
  const grid = await team.agent("grid");
  const noCollector = { fix: "Run `watchbill collect` there." };
  const unreached = {
    wake: { state: "off", ...noCollector },
    abilities: { compact: { works: "never", ...noCollector } },
  };
  expect(await team.seat("grid")).toMatchObject(unreached);

  await far.beat();
  expect(await team.seat("grid")).toMatchObject({ wake: { state: "armed", route: "tmux" } });
  await team.ask("grid", "compact");
  await team.mail("@grid", "For after the compaction.");
  const { id: seatId } = await team.seat("grid");
  const heldMail = () => heldAfter(team.store.read, team.runtime, seatId, grid.id);
  expect(await heldMail()).toBeDefined();
  const { orders } = await callsOf(team, "far")("orders", {});
  expect(orders).toMatchObject([{ kind: "compact", route: "tmux" }]);

  await far.beat({ stopping: true });
  expect(await team.seat("grid")).toMatchObject(unreached);
  expect(await heldMail()).toBeUndefined();
});
