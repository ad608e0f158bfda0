import { expect, test } from "vitest";
import { reportOwnMachine } from "@/lib/machines/heartbeat";
import { listMachines } from "@/lib/machines/list";
import { removeMachine } from "@/lib/machines/remove";
import { surveyNeeds } from "@/lib/needs/survey";
import { listSeats } from "@/lib/seats/roster";
import { openTestStore, type TestStore } from "../../support/store";
import { machineOf } from "./machine";

const presences = async (t: TestStore) =>
  (await listSeats(t.system, {})).seats.map(({ host, presence }) => `${host} ${presence}`).sort();
const needs = async (t: TestStore) =>
  (await surveyNeeds(t.runtime))
    .filter(({ clearedAt }) => !clearedAt)
    .map(({ kind, name }) => `${kind} ${name}`);

test("a silent machine's live seats are unknown, with one need, and a machine with only hooks is left alone", async () => {
  const t = await openTestStore();
  const [box, hooked] = [await machineOf(t, "box"), await machineOf(t, "hooked")];
  const [a, b, c] = [box.session("/work/a"), box.session("/work/b"), hooked.session("/work/c")];
  for (const session of [a, b, c]) await session.send(session.prompt("Go"));
  await box.beat();
  t.clock.advance(59_000);
  expect(await presences(t)).toEqual(["box working", "box working", "hooked working"]);

  t.clock.advance(20 * 60_000);
  expect(await presences(t)).toEqual(["box unknown", "box unknown", "hooked stuck"]);
  expect((await needs(t)).sort()).toEqual(["machine box", expect.stringMatching(/^stuck c/)]);

  await a.hook({ moment: "prompt" });
  expect(await presences(t)).toEqual(["box unknown", "box working", "hooked stuck"]);
  await box.beat();
  expect(await presences(t)).toEqual(["box stuck", "box working", "hooked stuck"]);
  expect(await needs(t)).not.toContain("machine box");

  await box.beat({ stopping: true });
  expect(await needs(t)).toContain("machine box");
  t.clock.advance(4 * 3_600_000);
  expect(await presences(t)).toEqual(["box offline", "box offline", "hooked offline"]);
  expect(await needs(t)).toEqual([]);
});

test("a heartbeat announces only what has changed, and only to the Machines page", async () => {
  const t = await openTestStore();
  const box = await machineOf(t, "box");
  const session = box.session();
  await session.send(session.prompt("Go"));
  await box.beat();
  async function announced(act: () => Promise<unknown>) {
    const skip = await t.store.read.change.count();
    await act();
    return (await t.store.read.change.findMany({ skip, orderBy: { id: "asc" } })).map(({ topic }) => topic);
  }
  t.clock.advance(15_000);
  expect(await announced(() => box.beat())).toEqual([]);
  expect(await announced(() => box.beat({ backlog: 3 }))).toEqual(["machines"]);
  t.clock.advance(120_000);
  expect(await announced(() => box.beat({ backlog: 3 }))).toEqual(["seat", "machines"]);
});

test("the list has servers first, flags another version, and keeps errors from a viewer and other machines", async () => {
  const t = await openTestStore();
  await reportOwnMachine({ ...t.system, host: "zz-replica" });
  await reportOwnMachine(t.system);
  await machineOf(t, "a-hooked");
  const secret = `ghp_${"a1B2".repeat(9)}`;
  await (await machineOf(t, "box")).beat({
    version: "0.0.1",
    lagMs: 5000,
    errors: [`/home/kim\nsaid ${secret}`],
    later: true,
  });

  const { machines } = await listMachines(t.asRole("reader"), {});
  expect(machines.map(({ role, state }) => `${role} ${state}`)).toEqual([
    "server reporting",
    "server reporting",
    "hooks unmonitored",
    "collector reporting",
  ]);
  expect(machines[3]).toMatchObject({
    versionDiffers: true,
    lagMs: 5000,
    errors: [expect.stringMatching(/^\/home\/kim said /)],
  });
  expect(JSON.stringify(machines)).not.toContain(secret);
  expect((await listMachines(t.asRole("viewer"), {})).machines[3]).toMatchObject({
    errors: null,
    errorCount: 1,
  });
  const own = await listMachines(t.as({ kind: "machine", name: "a-hooked", host: "a-hooked" }), {});
  expect(own.machines.map(({ name }) => name)).toEqual(["a-hooked"]);

  await expect(removeMachine(t.system, { name: "zz-replica" })).rejects.toThrow("runs a server");
  t.clock.advance(60_000);
  expect(await removeMachine(t.system, { name: "zz-replica" })).toMatchObject({ name: "zz-replica" });
});
