import { expect, onTestFinished, test } from "vitest";
import { cancelAction } from "@/lib/actions/cancel";
import { connectGithub } from "@/lib/github/connection";
import { answerNeed } from "@/lib/needs/answer";
import { listNeeds } from "@/lib/needs/list";
import { snoozeNeed, unsnoozeNeed } from "@/lib/needs/snooze";
import { surveying, surveyNeeds } from "@/lib/needs/survey";
import { getNeedText } from "@/lib/needs/text";
import { recoverContext } from "@/lib/recovery/recover-context";
import { needsAttention } from "@/lib/seats/attention";
import { listSeats } from "@/lib/seats/roster";
import { startGithub } from "../../support/github";
import { openLaneTeam } from "../../support/lane-team";
import { insertSeat } from "../../support/rows";
import { openWakeTeam } from "../../support/wake-team";

const MINUTE = 60_000;

async function openTeam() {
  const team = await openWakeTeam();
  /** As a viewer sees them, once it is checked that the roster counts the same seats. */
  async function needs() {
    await surveyNeeds(team.runtime);
    const listed = (await listNeeds(team.asRole("viewer"), {})).needs;
    const counted = (await listSeats(team.person, {})).seats.filter(needsAttention).map(({ id }) => id);
    expect(new Set(listed.flatMap(({ seatId, snooze }) => (seatId && !snooze ? seatId : [])))).toEqual(
      new Set(counted),
    );
    return listed;
  }
  return { ...team, needs, kinds: async () => (await needs()).map(({ name, kind }) => `${name} ${kind}`) };
}

test("with nothing written, the survey rests until a silent agent is stuck or a snooze ends", async () => {
  const { agent, needs, clock, person, runtime } = await openTeam();
  const rest = () => surveying(runtime, new AbortController().signal).run();
  const cy = await agent("cy");
  await cy.write(cy.lines.prompt("Build it"), cy.lines.toolCall("t1", "Bash", { command: "make all" }));
  expect(await rest()).toBe(MINUTE);
  clock.advance(15 * MINUTE - 20_000);
  clock.advance(await rest());
  const [stuck] = await needs();
  expect(stuck).toMatchObject({ kind: "stuck", since: expect.any(String) });
  expect(runtime.now().getTime() - Date.parse(stuck!.since)).toBe(15 * MINUTE);
  await snoozeNeed(person, { id: stuck!.id, minutes: 10 });
  clock.advance(10 * MINUTE - 7000);
  expect(await rest()).toBe(7000);
});

test("needs come and go with the roster's, a snooze sets one aside, and only readers learn what an agent asks", async () => {
  const { agent, needs, kinds, ask, clock, person, asRole, store } = await openTeam();
  const [ada, bo, cy] = [await agent("ada"), await agent("bo"), await agent("cy")];
  expect(await kinds()).toEqual([]);

  await ada.turnRed();
  const asking = (id: string, question: string) =>
    bo.lines.toolCall(id, "AskUserQuestion", { questions: [{ question }] });
  await bo.write(bo.lines.prompt("Add a cache"), asking("q1", "Redis or disk?"));
  await cy.write(cy.lines.prompt("Build it"), cy.lines.toolCall("t1", "Bash", { command: "make all" }));
  const [red, waiting] = await needs();
  expect([red, waiting]).toMatchObject([
    { name: "ada", kind: "red", remedy: "checkpoint" },
    { name: "bo", kind: "waiting" },
  ]);
  expect(JSON.stringify(await store.read.incident.findMany())).not.toContain("Redis");
  expect(await getNeedText(asRole("reader"), { id: waiting!.id })).toEqual({ text: "Redis or disk?" });
  await expect(getNeedText(asRole("viewer"), { id: waiting!.id })).rejects.toMatchObject({
    code: "forbidden",
  });

  // Work that changes no need is not passed on to the pages.
  const changes = () => store.read.change.count({ where: { topic: "needs" } });
  const before = await changes();
  await cy.write(cy.lines.toolCall("t2", "Bash", { command: "make docs" }));
  await needs();
  expect(await changes()).toBe(before);

  for (const { id } of [red!, waiting!]) await snoozeNeed(person, { id, minutes: 10 });
  expect(await needs()).toMatchObject([{ snooze: { by: "ada" } }, { snooze: { by: "ada" } }]);
  await unsnoozeNeed(person, { id: red!.id });
  clock.advance(1000);
  await bo.write(bo.lines.toolResult("q1", "Disk"), asking("q2", "Which folder?"));
  expect(await needs()).toMatchObject([
    { id: red!.id, snooze: null },
    { kind: "waiting", snooze: null },
  ]);
  await expect(snoozeNeed(person, { id: waiting!.id, minutes: 10 })).rejects.toMatchObject({
    code: "not_found",
  });

  const checkpoint = await ask("ada", "checkpoint");
  expect((await needs())[0]?.detail).toBe("A checkpoint is under way, asked for by ada.");
  await cancelAction(person, { id: checkpoint.id });

  const recovery = await ask("ada", "recover");
  await snoozeNeed(person, { id: red!.id, minutes: 10 });
  clock.advance(16 * MINUTE);
  expect(await kinds()).toEqual(["ada red", "bo waiting", "cy stuck", "ada undelivered"]);
  const [woken, , stuck] = await needs();
  expect(woken?.snooze).toBeNull();
  expect(await getNeedText(person, { id: stuck!.id })).toEqual({ text: "Bash: make all\nBash: make docs" });
  await cancelAction(person, { id: recovery.id });
  expect(await kinds()).not.toContain("ada undelivered");

  clock.advance(4 * 60 * MINUTE);
  expect(await kinds()).toEqual([]);
});

test("the fact that a recovery asks for is answered once, under the person's name, and the agent follows it", async () => {
  const { runtime, store, needs, kinds, person, asSeat, clock, agent } = await openTeam();
  const seat = await insertSeat(runtime, "new");
  await store.write((tx) => tx.seat.update({ where: { id: seat.id }, data: { connectedAt: runtime.now() } }));
  await recoverContext(asSeat(seat), {});
  const { id } = (await needs()).find(({ kind }) => kind === "question")!;
  expect(await getNeedText(person, { id })).toEqual({ text: "which task @new should work on" });
  await expect(answerNeed(person, { id, answer: " " })).rejects.toThrow("Write the answer.");

  const { messageId, reach } = await answerNeed(person, { id, answer: "The CSV importer" });
  expect(reach).toContain("next calls Watchbill");
  await expect(answerNeed(person, { id, answer: "Something else" })).rejects.toMatchObject({
    code: "not_found",
  });
  expect(await kinds()).not.toContain("new question");
  expect((await store.read.recovery.findFirstOrThrow()).ledger).toContain(
    `follow the answer of @ada in ${messageId}`,
  );
  // The second brief comes after the answer has been read.
  for (const _ of [1, 2]) {
    clock.advance(MINUTE);
    const { brief } = await recoverContext(asSeat(seat), {});
    expect(brief).toContain("The CSV importer");
    expect(brief).toContain(`${messageId} from @ada`);
    expect(await kinds()).not.toContain("new question");
  }

  // A person who answers in the agent's own terminal has settled it too.
  const bo = await agent("bo");
  await recoverContext(bo.ctx, {});
  await store.write((tx) =>
    tx.recovery.updateMany({
      where: { sessionId: bo.id },
      data: { laneState: "none found; ask a person what next" },
    }),
  );
  expect(await kinds()).toContain("bo question");
  clock.advance(MINUTE);
  await bo.write(bo.lines.prompt("Take the exporter"), bo.lines.reply("On it."));
  expect(await kinds()).not.toContain("bo question");
});

test("a recovery that only the team's bad token degraded is no need of its seat, until recovering again can help", async () => {
  const github = await startGithub({ repos: { "acme/grid": { issues: [{ number: 7, title: "Retry" }] } } });
  onTestFinished(github.close);
  const { agent, runtime, system, clock } = await openLaneTeam({ ...github.env, GITHUB_TOKEN: "revoked" });
  const ada = await agent("ada", "Work on issue #7", { branch: "7-retry" });
  const needs = () => surveyNeeds(runtime).then(async () => (await listNeeds(system, {})).needs);
  expect(await ada.recover()).toMatchObject({ confidence: "degraded" });
  expect(await needs()).toEqual([]);

  await connectGithub(system, { token: github.token });
  const [degraded] = await needs();
  expect(degraded).toMatchObject({
    kind: "degraded",
    remedy: "recover",
    detail: expect.stringContaining("live-state"),
  });
  expect((await getNeedText(system, { id: degraded!.id })).text).toMatch(/^live-state: /);
  clock.advance(MINUTE);
  await ada.recover();
  expect(await needs()).toEqual([]);
});
