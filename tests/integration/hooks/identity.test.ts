import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { importPaths } from "@/lib/collector/import";
import { asSystem } from "@/lib/core/context";
import { lastHookFault } from "@/lib/hooks/client/spool";
import { openHookedTeam } from "../../support/hooked-team";
import { SECRET } from "../../support/mcp-team";
import { restClient } from "../../support/rest";

type Team = Awaited<ReturnType<typeof openHookedTeam>>;

const tokenOf = async (team: Team, name: string, harness = "claude-code") =>
  (await team.admin("POST", "/seats", { name, harness })).body.token;

test.each([
  ["one seat", async () => [{}, {}], ["grid", "grid"]],
  [
    "seats named in the environment",
    async () => [{ WATCHBILL_SEAT: "Ada" }, { WATCHBILL_SEAT: "bob" }],
    ["ada", "bob"],
  ],
  [
    "seats' tokens",
    async (team: Team) => [
      { WATCHBILL_TOKEN: await tokenOf(team, "ada") },
      { WATCHBILL_TOKEN: await tokenOf(team, "bob") },
    ],
    ["ada", "bob"],
  ],
])(
  "two agents in one folder, with %s, get only their own handover and snapshot",
  async (_, environments, seats) => {
    const team = await openHookedTeam();
    const agents = (await environments(team)).map((env) => team.agent({ env }));
    const words = ["walrus", "narwhal"];
    for (const [index, agent] of agents.entries()) {
      expect(await agent.begin()).toContain(`seat ${seats[index]},`);
      agent.turn(`Draw the ${words[index]}`, "Begun.");
      await team.handover(agent, seats[index]!, `The ${words[index]} needs a tail.`);
    }
    for (const agent of agents) await agent.hook("PreCompact");
    for (const [index, agent] of agents.entries()) {
      const brief = await agent.begin("compact");
      expect(brief).toContain(`The ${words[index]} needs a tail.`);
      expect(brief).not.toContain(words[1 - index]);
    }
  },
);

test("a Codex hook ignores the seat and the token in its environment, which may be another session's", async () => {
  const team = await openHookedTeam();
  const env = { WATCHBILL_SEAT: "ada", WATCHBILL_TOKEN: await tokenOf(team, "ada", "codex") };
  const agent = team.agent({ harness: "codex", env });
  expect(await agent.begin()).toContain("seat grid,");
  const report = { harness: "codex", sessionId: agent.sessionId, moment: "prompt" };
  expect((await restClient(team.runtime, env.WATCHBILL_TOKEN)("POST", "/hooks", report)).status).toBe(403);

  await team.admin("PATCH", `/sessions/${agent.sessionId}`, { seat: "ada" });
  expect(await agent.compact()).toContain("ada");
  expect((await team.admin("GET", "/seats/grid")).status).toBe(404);
});

test("a seat's token takes over a collected session only if its hook can read the transcript", async () => {
  const team = await openHookedTeam();
  const env = { WATCHBILL_TOKEN: await tokenOf(team, "ada") };
  const agent = team.agent({ env });
  agent.turn("Draw the walrus", "Begun.");
  await importPaths(asSystem(team.runtime), [agent.path]);

  expect(await agent.hook("SessionStart", { source: "resume", transcript_path: null })).toBeNull();
  expect(lastHookFault(team.runtime.env)?.message).toContain("belongs to grid");
  const rest = restClient(team.runtime, env.WATCHBILL_TOKEN);
  expect((await rest("GET", `/batches/progress?path=${agent.path}`)).status).toBe(403);

  expect(await agent.begin("resume")).toContain("Draw the walrus");
  expect((await agent.session()).seat.name).toBe("ada");
  expect((await rest("GET", "/seats/ada/memories")).body.memories).toHaveLength(1);
  expect(lastHookFault(team.runtime.env)).toBeNull();
});

test("another machine, another harness's seat and a bad name are refused, and nothing is injected", async () => {
  const team = await openHookedTeam();
  const agent = team.agent();
  await agent.begin();
  const other = restClient(team.runtime, await team.tokenFor({ kind: "machine", host: "elsewhere" }));
  const about = { harness: "claude-code", sessionId: agent.sessionId };
  expect((await other("POST", "/hooks", { ...about, moment: "prompt" })).status).toBe(403);
  expect((await other("POST", "/hooks/receipts", { ...about, receipt: "r" })).status).toBe(403);

  await tokenOf(team, "cody", "codex");
  for (const [WATCHBILL_SEAT, why] of [
    ["cody", "is a seat for codex"],
    ["two words", "A seat's name"],
  ]) {
    expect(await team.agent({ env: { WATCHBILL_SEAT } }).begin()).toBeNull();
    expect(lastHookFault(team.runtime.env)?.message).toContain(why);
  }
});

test("a session that was opened and closed without a word is not listed, and does not stand for its seat", async () => {
  const team = await openHookedTeam();
  const [worker, visitor] = [team.agent(), team.agent()];
  worker.turn("Draw the walrus", "Begun.");
  await worker.hook("SessionEnd");
  await visitor.begin();
  await visitor.hook("SessionEnd");
  expect(await team.seat()).toMatchObject({ presence: "offline", health: { level: "green" } });
  expect((await team.admin("GET", "/sessions")).body.sessions).toMatchObject([
    { externalId: worker.sessionId },
  ]);
});

test("the server redacts an uploaded batch again", async () => {
  const team = await openHookedTeam();
  const agent = team.agent();
  const machine = restClient(team.runtime, await team.tokenFor({ kind: "machine", host: "elsewhere" }));
  await machine("POST", "/batches", {
    version: 1,
    path: "/old.jsonl",
    follows: null,
    cursor: { offset: 1, fingerprint: "" },
    opening: {
      harness: "claude-code",
      sessionId: agent.sessionId,
      role: "main",
      parentSessionId: null,
      cwd: null,
      remoteUrl: null,
      checkout: null,
    },
    stamp: null,
    modifiedAt: 0,
    records: [agent.prompt(`Use ${SECRET}`).trim()],
    lost: { torn: 0, oversize: 0, undecodable: 0, tornTail: false },
  });
  expect((await agent.session()).title).toMatch(/^Use (?!.*a1B2c3D4)/);
});

test("a handover that names no session stays with the agent that works on after it", async () => {
  const team = await openHookedTeam();
  const [writer, beside, next] = [team.agent(), team.agent(), team.agent()];
  await writer.begin();
  writer.turn("Draw the walrus", "Begun.");
  await writer.hook("Stop");
  await team.handover({ sessionId: "unrecorded" }, "grid", "The walrus needs a tail.");
  await sleep(2);
  writer.turn("Now its tusks", "Drawn.");
  await writer.hook("Stop");

  expect(await beside.begin()).not.toContain("walrus");
  beside.turn("Draw the narwhal", "Begun.");
  await writer.hook("SessionEnd");
  expect(await beside.compact()).not.toContain("needs a tail");
  expect(await next.begin("clear")).toContain("needs a tail");
});
