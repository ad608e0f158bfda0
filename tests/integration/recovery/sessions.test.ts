import { expect, test } from "vitest";
import { saveCheckpoint } from "@/lib/checkpoints/save";
import { handoverWaiting } from "@/lib/mail/handover";
import { openTeam } from "./team";

async function openSeat() {
  const team = await openTeam(null);
  const served = async (...ids: string[]) => {
    const waiting = await Promise.all(
      ids.map((id) => handoverWaiting(team.store.read, team.seat.id, id, team.runtime.now())),
    );
    return ids.filter((_, at) => waiting[at]);
  };
  return { ...team, served };
}

test("a handover serves its writer and the next session to work, not one that ran beside it or came later", async () => {
  const team = await openSeat();
  await team.startSession("writer", "Old task");
  await team.startSession("beside", "Other task");
  await team.handOver("Finish the parser.", { originSessionId: "writer" });
  await team.startSession("meanwhile", null);
  expect(await team.served("writer", "beside", "meanwhile")).toEqual(["writer"]);

  await team.endSession("writer");
  await team.startSession("glance", null);
  await team.endSession("glance");
  await team.startSession("next", "Go on");
  await team.startSession("later", null);
  expect(await team.served("beside", "meanwhile", "next", "later", "unseen")).toEqual(["next"]);
  await team.endSession("next");
  expect(await team.served("later")).toEqual([]);
});

test("one that names no session serves the only one running, or with two running neither", async () => {
  const team = await openSeat();
  await team.startSession("one", "A task");
  await team.handOver("First.");
  expect(await team.served("one", "unseen")).toEqual(["one", "unseen"]);
  await team.startSession("two", "A task");
  await team.handOver("Second.");
  await team.startSession("three", null);
  expect((await team.inject("one")).brief + (await team.inject("two")).brief).not.toContain("Second.");
  expect((await team.inject("three", "start")).brief).toContain("> Second.");
});

test("a session keeps its handover when its transcript dates it before the writer's end", async () => {
  const team = await openSeat();
  await team.startSession("writer", "Old task");
  await team.handOver("Finish the parser.", { originSessionId: "writer" });
  await team.endSession("writer");
  await team.startSession("next", null);
  await team.inject("next", "start");
  const startedAt = new Date(team.runtime.now().getTime() - 3500);
  await team.store.write((tx) =>
    tx.session.updateMany({ where: { externalId: "next" }, data: { startedAt } }),
  );
  await team.startSession("later", null);
  expect(await team.served("next", "later")).toEqual(["next"]);
});

test("a new session gets the turns and checkpoint before it on asking, and not when it is compacted", async () => {
  const team = await openSeat();
  await team.startSession("old", "Port the lexer");
  await saveCheckpoint(team.from("old"), {
    completedWork: "Half.",
    remainingTasks: "Escapes remain.",
    keyContext: "None.",
    files: ["lex.ts"],
  });
  await team.endSession("old");
  await team.startSession("new", null);
  expect((await team.inject("new", "request")).brief).toMatch(/Escapes remain.*Port the lexer/s);
  expect((await team.inject("new", "compaction")).brief).not.toMatch(/Escapes remain|Port the lexer/);
});

test("another agent's turns stay its own, and its commitments until it has ended", async () => {
  const team = await openSeat();
  await team.startSession("mine", null);
  await team.startSession("theirs", "Port the lexer");
  await team.send(team.from("theirs"), "@vega", "Table", "I will send you the timing table tomorrow.");
  const beside = await team.recover({ sessionId: "mine" });
  expect(beside.brief).not.toMatch(/lexer|timing table/);
  expect(beside.line("outbox")).toContain("1 commitment of another running session");

  await team.endSession("theirs");
  const { brief } = await team.recover({ sessionId: "mine" });
  expect(brief).toContain("timing table");
  expect(brief).not.toContain("lexer");
});

test("open work that an earlier session left in a sibling repository is named, and is not made the next step", async () => {
  const team = await openTeam();
  team.github.world.repos["acme/docs"] = {
    pulls: [
      { number: 70, title: "Describe the limits" },
      { number: 71, state: "merged" },
    ],
  };
  await team.startSession("old", null);
  await team.remember("Docs", "See acme/docs#70 and acme/docs#71.");
  await team.endSession("old");
  await team.startSession("new", null);
  const { brief } = await team.inject("new");
  expect(brief).toMatch(/acme\/docs#70, pull request in another repository "Describe the limits": open/);
  expect(brief).not.toMatch(/#71|Next step.*#70/s);
});
