import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { asSystem } from "@/lib/core/context";
import { openRuntime } from "@/lib/core/open-runtime";
import { sendMessage } from "@/lib/mail/send";
import { readEntry } from "@/lib/seats/entries";
import { listSeats } from "@/lib/seats/roster";
import { openWatchedTeam } from "../../support/watched-team";

test("after any write, another server's kept roster is what it would read afresh", async () => {
  const { session, admin, runtime, seat, clock } = await openWatchedTeam();
  const other = asSystem({ ...(await openRuntime(runtime.env)).runtime, now: runtime.now });
  onTestFinished(other.store.close);
  const sessions = ["one", "two", "three"].map((name) => session(name));
  for (const each of sessions) await each.turn("Work", "Done.", 20_000);
  const callers = await Promise.all(["one", "two", "three"].map(seat));
  const ids = callers.map(({ ctx }) => (ctx.caller as { id: string }).id);

  let count = 0;
  const call = async (method: string, path: string, body: object) =>
    expect((await admin(method, path, body)).status, path).toBeLessThan(300);
  const writes: Record<string, (who: number) => unknown> = {
    prompt: (who) => sessions[who]!.write(sessions[who]!.prompt(`Task ${count}`)),
    turn: (who) => sessions[who]!.turn("More", "Done.", 20_000 + count * 4000),
    fail: (who) => sessions[who]!.fail(),
    subagent: (who) =>
      session(["one", "two", "three"][who]!, {
        sessionId: sessions[who]!.sessionId,
        agentId: `a${count}`,
      }).turn("Look", "Seen.", 9000),
    newSession: (who) => session(["one", "two", "three"][who]!).turn("Again", "Done.", 150_000),
    mail: (who) =>
      sendMessage(callers[who]!.ctx, { to: ids[(who + 1) % 3]!, subject: `Note ${count}`, body: "Hello" }),
    rename: (who) => call("PATCH", `/seats/${ids[who]}`, { newName: `renamed-${count}` }),
    bench: (who) => call("PATCH", `/seats/${ids[who]}/wake`, { benched: count % 2 === 0 }),
    recover: (who) => call("POST", `/seats/${ids[who]}/actions`, { kind: "recover" }),
    pause: () => call("PATCH", "/wake", { paused: count % 2 === 0 }),
    thresholds: () => call("PUT", "/thresholds", { tokenShare: 0.1 + count / 100 }),
    add: () => call("POST", "/seats", { name: `added-${count}`, harness: "codex" }),
  };
  const kinds = Object.keys(writes);
  const [order] = fc.sample(fc.shuffledSubarray([...kinds, ...kinds], { minLength: kinds.length * 2 }), {
    seed: 8,
    numRuns: 1,
  });
  for (const kind of order!) {
    await listSeats(other, {});
    // All of it stays within the time for which a roster is kept.
    clock.advance(100);
    await writes[kind]!(++count % 3);
    const { seats } = await listSeats(other, {});
    expect(seats, kind).toEqual(await Promise.all(seats.map(({ id }) => readEntry(other, id))));
    expect(seats, kind).toHaveLength(await other.store.read.seat.count());
  }
});

test("only the seat that changed is read again, once for all who ask, and a presence moves with the clock", async () => {
  const { session, system, store, clock } = await openWatchedTeam();
  const [busy, calm] = [session("busy"), session("calm")];
  await busy.turn("Work", "Done.", 20_000);
  await calm.write(calm.prompt("Work"), calm.reply("Done.", 20_000).replace('"end_turn"', "null"));
  clock.advance(55_000);
  const before = (await listSeats(system, {})).seats;
  expect(before.map(({ presence }) => presence)).toEqual(["idle", "working"]);

  await busy.write(busy.prompt("More"));
  const mailRead = vi.spyOn(store.read.delivery, "groupBy");
  const answers = await Promise.all([1, 2, 3].map(async () => (await listSeats(system, {})).seats));
  expect(answers[0]![0]!.presence).toBe("working");
  for (const seats of answers) {
    expect(seats[0]).toBe(answers[0]![0]);
    expect(seats[1]).toBe(before[1]);
  }
  expect(mailRead).not.toHaveBeenCalled();

  clock.advance(5000);
  expect((await listSeats(system, {})).seats[1]!.presence).toBe("idle");
});

test("an entry that was written for a reader gives its text to no viewer, and to no other seat", async () => {
  const { session, admin, restAs, seat } = await openWatchedTeam();
  for (const name of ["one", "two"]) {
    await session(name).turn("Work", "Done.", 20_000);
    await admin("POST", `/seats/${name}/actions`, { kind: "recover" });
  }
  const [viewer, { rest: one }] = [await restAs("viewer"), await seat("one")];
  const readable = async (rest: typeof admin) => {
    const { seats } = (await rest("GET", "/seats")).body as {
      seats: { name: string; lastLedger: { text: string | null } }[];
    };
    return seats.flatMap(({ name, lastLedger }) => (lastLedger.text ? name : [])).sort();
  };
  expect(await Promise.all([admin, viewer, one, admin].map(readable))).toEqual([
    ["one", "two"],
    [],
    ["one"],
    ["one", "two"],
  ]);
});
