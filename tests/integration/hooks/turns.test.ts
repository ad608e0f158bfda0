import { expect, test } from "vitest";
import { asSystem } from "@/lib/core/context";
import { reportInstallation } from "@/lib/seats/installations";
import { openHookedTeam, REDIRECT } from "../../support/hooked-team";

async function openWorking() {
  const team = await openHookedTeam();
  const agent = team.agent();
  await agent.begin();
  agent.turn("Retry the uploads", "Done.");
  await agent.hook("Stop");
  return { team, agent };
}

test("an ordinary turn gets nothing, and new mail one line, once, without being read", async () => {
  const { team, agent } = await openWorking();
  for (const event of ["UserPromptSubmit", "PostToolUse", "Stop"]) expect(await agent.hook(event)).toBeNull();
  await team.mail("For your information: lunch is at noon.");
  expect(await agent.hook("Stop")).toBeNull();
  expect(await agent.hook("UserPromptSubmit")).toMatch(/^[^\n]*list_messages[^\n]*$/);
  expect([await agent.hook("UserPromptSubmit"), (await team.seat()).unread]).toEqual([null, 1]);
});

test("a redirect holds up one stop, never a second, and never reaches a sub-agent", async () => {
  const { team, agent } = await openWorking();
  await team.mail(REDIRECT);
  expect(await agent.hook("PostToolUse", { agent_id: "a1" })).toBeNull();
  expect(await agent.hook("Stop", { stop_hook_active: true })).toBeNull();
  expect(await agent.rawHook("Stop", { stop_hook_active: false })).toEqual({
    decision: "block",
    reason: expect.stringContaining(REDIRECT),
  });
  expect([await agent.hook("Stop"), (await team.seat()).unread]).toEqual([null, 0]);
});

test("tool calls are throttled, and of several hooks at once only one carries the news", async () => {
  const { team, agent } = await openWorking();
  await agent.hook("PostToolUse");
  await team.mail(REDIRECT);
  team.requests.length = 0;
  expect([await agent.hook("PostToolUse"), team.requests]).toEqual([null, []]);
  const told = await Promise.all([1, 2, 3, 4].map(() => agent.hook("UserPromptSubmit")));
  expect(told.filter(Boolean)).toEqual([expect.stringContaining(REDIRECT)]);
});

test("each of two agents on one seat is given a redirect", async () => {
  const { team, agent } = await openWorking();
  const twin = team.agent();
  await twin.begin();
  await team.mail(REDIRECT);
  for (const [each, unread] of [
    [agent, 1],
    [twin, 0],
  ] as const) {
    expect(await each.hook("UserPromptSubmit")).toContain(REDIRECT);
    expect((await team.seat()).unread).toBe(unread);
  }
});

test("a worse level is told once; filling up is not told to delegate; red is never silent", async () => {
  const { team, agent } = await openWorking();
  agent.turn("Go on with the uploads", "Done.", 140_000);
  expect(await agent.hook("Stop")).toBeNull();
  expect(await agent.hook("UserPromptSubmit")).toMatch(/YELLOW.*Refresh/);
  expect(await agent.hook("UserPromptSubmit")).toBeNull();

  agent.turn("Go on with the uploads", "Done.", 160_000);
  expect(await agent.hook("UserPromptSubmit")).toBeNull();
  expect(await team.seat()).toMatchObject({
    health: { level: "orange", recoveryArmed: true },
    attention: { reasons: [] },
  });
  expect((await team.admin("GET", "/seats/grid/checkpoints")).body.checkpoints).toMatchObject([
    { origin: "record" },
  ]);

  for (const _again of [1, 2]) {
    agent.fail();
    expect(await agent.hook("Stop")).toMatch(/RED.*Checkpoint and stop/);
    expect(await agent.hook("Stop")).toBeNull();
    agent.write(agent.command("npm test"));
    expect(await agent.hook("UserPromptSubmit")).toBeNull();
  }
});

test("hooks report presence sooner than the transcript, which does not undo it", async () => {
  const { team, agent } = await openWorking();
  const after = async (event: string, more?: object) => {
    await agent.hook(event, more);
    return (await team.seat()).presence;
  };
  expect(await after("UserPromptSubmit")).toBe("working");
  expect(await after("PostToolUse")).toBe("working");
  const lagging = agent.prompt("Written late");
  expect(await after("Notification", { notification_type: "permission_prompt" })).toBe("waiting");
  agent.write(lagging);
  expect(await after("Notification", { notification_type: "idle_prompt" })).toBe("waiting");
  expect(await after("PostToolUse")).toBe("working");
  expect(await after("Stop")).toBe("idle");
  expect(await after("SessionEnd")).toBe("offline");
  await agent.begin("resume");
  expect((await team.seat()).presence).toBe("idle");
});

test("the window that a hook reports replaces the assumed one", async () => {
  const { team, agent } = await openWorking();
  expect((await team.seat()).health.context).toMatchObject({ window: 200_000, windowAssumed: true });
  await agent.hook("Stop", { context_window: { context_window_size: 1_000_000 } });
  agent.turn("Go on with the uploads", "Done.", 160_000);
  expect(await agent.hook("UserPromptSubmit")).toBeNull();
  expect((await team.seat()).health).toMatchObject({
    level: "green",
    context: { window: 1_000_000, windowAssumed: false, limit: 365_000 },
  });
});

test("a recovery is no longer armed once the hooks are removed", async () => {
  const { team, agent } = await openWorking();
  agent.turn("Go on with the uploads", "Done.", 160_000);
  await agent.hook("Stop");
  expect((await team.seat()).health.recoveryArmed).toBe(true);
  await reportInstallation(asSystem(team.runtime), {
    harness: "claude-code",
    project: null,
    installed: false,
  });
  expect(await team.seat()).toMatchObject({
    health: { level: "orange", recoveryArmed: false },
    hooks: { state: "none" },
  });
});
