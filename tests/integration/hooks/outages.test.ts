import { expect, test } from "vitest";
import { lastHookFault, spooledCount } from "@/lib/hooks/client/spool";
import { OPTIONS, openHookedTeam, REDIRECT } from "../../support/hooked-team";
import { restClient } from "../../support/rest";

test.each(["down", "hanging"] as const)(
  "with the server %s, a compaction gets the local snapshot, and the brief follows",
  async (outage) => {
    const team = await openHookedTeam();
    const agent = team.agent();
    await agent.begin();
    agent.turn("Look at the retries", OPTIONS);
    agent.write(agent.prompt("Do all three"));
    await team.mail(REDIRECT);

    team.setOutage(outage);
    expect(await agent.compact()).toMatch(/confidence: degraded[\s\S]*Log each retry[\s\S]*Do all three/);
    for (const _turn of [1, 2, 3]) expect(await agent.hook("UserPromptSubmit")).toBeNull();
    expect([spooledCount(team.runtime.env), (await team.seat()).unread]).toEqual([3, 1]);

    team.setOutage(null);
    const told = await agent.hook("UserPromptSubmit");
    expect(told).toContain("Watchbill recovery");
    expect(told).toContain(REDIRECT);
    expect(told).not.toContain("RECENT.md");
    expect([spooledCount(team.runtime.env), lastHookFault(team.runtime.env)]).toEqual([0, null]);
    expect((await agent.session()).stats.humanTurns).toBe(2);
  },
);

test("the end of a session that the server missed is reported by the next hook", async () => {
  const team = await openHookedTeam();
  const agent = team.agent();
  await agent.begin();
  await team.handover(agent, "grid", "Next: the printer's margins.");
  team.setOutage("down");
  await agent.hook("SessionEnd");
  team.setOutage(null);
  expect(await team.agent().begin()).toContain("the printer's margins");
  expect((await agent.session()).presence).toBe("offline");
});

test("mail is read only once the hook has said that it passed it on", async () => {
  const team = await openHookedTeam();
  const agent = team.agent();
  await agent.begin();
  await team.mail(REDIRECT);
  team.setOutage("no-receipts");
  expect(await agent.hook("UserPromptSubmit")).toContain(REDIRECT);
  expect((await team.seat()).unread).toBe(1);
  team.setOutage(null);
  expect([await agent.hook("UserPromptSubmit"), (await team.seat()).unread]).toEqual([null, 0]);
});

test("a malformed payload prints nothing and costs nothing, and an odd one is read", async () => {
  const team = await openHookedTeam();
  for (const input of [
    "",
    "{",
    "null",
    "[]",
    '"text"',
    '{"session_id": 7, "hook_event_name": "Stop"}',
    '{"session_id": "s", "hook_event_name": "constructor"}',
  ]) {
    expect(await team.run("claude-code", input)).toBe("");
  }
  expect([team.requests, spooledCount(team.runtime.env)]).toEqual([[], 0]);

  const odd = {
    ...team.agent().payload("SessionStart"),
    session_id: "../../x",
    transcript_path: team.folder,
    context_window: "wide",
  };
  expect(
    await team.run("claude-code", `\uFEFF${JSON.stringify(odd, null, 2).replaceAll("\n", "\r\n")}`),
  ).toContain("seat grid");
});

test("news that went to a hook which had given up comes with the next prompt", async () => {
  const team = await openHookedTeam();
  const agent = team.agent();
  await agent.begin();
  await team.mail(REDIRECT);
  const machine = restClient(team.runtime, await team.tokenFor({ kind: "machine", host: team.runtime.host }));
  const abandoned = { harness: "claude-code", sessionId: agent.sessionId, moment: "tool" };
  expect((await machine("POST", "/hooks", abandoned)).body.telling.text).toContain(REDIRECT);

  expect(await agent.hook("UserPromptSubmit")).toContain(REDIRECT);
});

test("a server whose store is stuck gives no first answer, so the hook does not go on to wait for a second", async () => {
  const team = await openHookedTeam();
  const agent = team.agent();
  await agent.begin();
  agent.turn("Look at the retries", "Done.");
  let release = () => {};
  void team.store.write(
    () =>
      new Promise<void>((resolve) => {
        release = resolve;
      }),
  );
  team.requests.length = 0;
  const input = JSON.stringify(agent.payload("PreCompact"));
  await team.runUntil(Date.now() + 1500, "claude-code", input);
  release();
  expect(team.requests.length).toBeLessThanOrEqual(1);
  await team.store.write(async () => {});
});
