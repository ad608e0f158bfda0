import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { carryingOrders } from "@/lib/courier/orders";
import { createStarter } from "@/lib/delegation/start/serve";
import type { Call } from "@/lib/link/link";
import { localMachine } from "@/lib/link/local";
import { LINK_OPERATIONS } from "@/lib/link/operations";
import { Offline } from "@/lib/link/remote/faults";
import { updateSeat } from "@/lib/seats/update";
import { settleOverdueOrders } from "@/lib/wake/overdue";
import type { Order } from "@/lib/wake/protocol";
import type { TestStore } from "../../support/store";
import { openWakeTeam } from "../../support/wake-team";
import { openGiver } from "../delegation/team";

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
