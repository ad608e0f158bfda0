import { expect, onTestFinished, test } from "vitest";
import { openRuntime } from "@/lib/core/open-runtime";
import { runPolicies } from "@/lib/policies/run";
import { checkHealth } from "@/lib/seats/check-health";
import { insertSeat } from "../../support/rows";
import { openWatchedTeam } from "../../support/watched-team";

const MINUTE = 60_000;
const TASK = "Run the tests of the parser";
const [GREEN, YELLOW, ORANGE] = [30_000, 140_000, 160_000];

async function agentWithPolicies(policies: object) {
  const team = await openWatchedTeam();
  const agent = team.session("ada");
  await agent.write(agent.prompt(TASK));
  await team.admin("PATCH", "/seats/ada/policies", policies);
  async function asked() {
    await runPolicies(team.runtime);
    return (await team.store.read.action.findMany({ orderBy: { seq: "asc" } })).map(({ kind }) => kind);
  }
  async function reach(tokens: number, minutesLater = 1) {
    // An action that is still queued would take in the next one like it.
    await team.store.write((tx) => tx.action.updateMany({ data: { state: "done" } }));
    team.clock.advance(minutesLater * MINUTE);
    await agent.turn(TASK, "The tests of the parser pass.", tokens);
    return asked();
  }
  return { team, agent, asked, reach };
}

test("the verdict follows the session that was active last, found by seat, session or checkout", async () => {
  const team = await openWatchedTeam();
  const verdict = async (query: Record<string, string>) =>
    (await team.admin("GET", `/verdict?${new URLSearchParams(query)}`)).body;
  const agent = team.session("ada");
  const here = { host: team.runtime.host, dir: agent.cwd };
  await agent.write(agent.prompt(TASK));
  expect(await verdict(here)).toMatchObject({ seat: "ada", level: "yellow", verdict: "go-on" });
  await agent.turn(TASK, "Done.", ORANGE);
  expect(await verdict({ seat: "ada" })).toMatchObject({ verdict: "finish-and-hand-over" });
  await agent.fail();
  expect(await checkHealth((await team.seat("ada")).ctx, {})).toMatchObject({
    verdict: "stop",
    verdictReason: expect.stringContaining("3 failed attempts"),
  });

  team.clock.advance(MINUTE);
  await team.session("ada").turn(TASK, "Done.", GREEN);
  expect(await verdict(here)).toMatchObject({ verdict: "go-on" });
  expect(await verdict({ sessionId: agent.sessionId })).toMatchObject({ verdict: "stop" });
  expect((await verdict({ seat: "ada", sessionId: "other" })).error.code).toBe("not_found");
  expect((await verdict({ ...here, host: "elsewhere" })).error.code).toBe("not_found");

  const unseen = await insertSeat(team.runtime, "unseen");
  expect(await verdict({ seat: "unseen" })).toMatchObject({ verdict: "unknown", level: "unknown" });
  expect(await checkHealth(team.asSeat(unseen), {})).toMatchObject({ verdict: "unknown" });
});

test("a policy acts once each time its level is reached, and not on flapping", async () => {
  const { team, agent, asked, reach } = await agentWithPolicies({ yellow: "refresh", orange: "compact" });
  expect(await asked(), "too little evidence").toEqual([]);
  expect(await reach(GREEN)).toEqual([]);
  expect(await reach(YELLOW)).toEqual(["refresh"]);
  expect((await team.admin("GET", "/seats/ada/actions")).body.actions).toMatchObject([
    { requestedBy: "policy" },
  ]);
  await reach(GREEN);
  expect(await reach(YELLOW)).toEqual(["refresh"]);
  await reach(GREEN);
  await reach(GREEN, 11);
  expect(await reach(ORANGE), "only the higher of two").toEqual(["refresh", "compact"]);
  expect(await reach(YELLOW)).toHaveLength(2);

  await agent.write(agent.compaction(ORANGE, "manual"));
  await asked();
  expect(await reach(ORANGE), "a compaction that freed nothing").toHaveLength(2);
  await agent.write(agent.compaction(ORANGE, "manual"));
  await reach(GREEN);
  expect(await reach(ORANGE)).toEqual(["refresh", "compact", "compact"]);
});

test("policies are off by default, audited, and leave history alone", async () => {
  const { team, agent, asked, reach } = await agentWithPolicies({});
  expect(await reach(ORANGE)).toEqual([]);
  team.clock.advance(MINUTE);
  expect((await team.admin("PATCH", "/seats/ada/policies", { red: "delegate" })).status).toBe(400);
  const { body } = await team.admin("PATCH", "/seats/ada/policies", { orange: "checkpoint" });
  expect(body).toEqual({ yellow: null, orange: "checkpoint", red: null });
  expect(await team.store.read.auditEntry.findMany({ where: { action: "policies.set" } })).toMatchObject([
    { target: "ada", detail: "orange: checkpoint" },
  ]);
  expect(await asked(), "it has not worked since").toEqual([]);

  const old = team.session("ada");
  const lines = [old.prompt(TASK), old.reply("Done.", ORANGE)];
  team.clock.advance(30 * MINUTE);
  await old.write(...lines);
  expect(await asked()).toEqual([]);
  await agent.write(agent.prompt(TASK));
  expect(await asked()).toEqual(["checkpoint"]);
});

test("two servers make one action, and so does one that stopped before noting it", async () => {
  const { team, agent, asked } = await agentWithPolicies({ orange: "recover" });
  const second = { ...(await openRuntime(team.runtime.env)).runtime, now: team.runtime.now };
  onTestFinished(second.store.close);
  await agent.turn(TASK, "Done.", ORANGE);
  await Promise.all([runPolicies(team.runtime), runPolicies(second)]);
  await team.store.write(async (tx) => {
    await tx.action.updateMany({ data: { state: "done" } });
    await tx.policyMark.deleteMany();
  });
  team.clock.advance(MINUTE);
  expect(await asked()).toEqual(["recover"]);
  expect(await team.store.read.auditEntry.count({ where: { action: "action.recover" } })).toBe(1);
});
