import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gatewayOn, openclaw } from "./rig/openclaw";
import type { Json } from "./rig/program";
import { THOROUGH, useTeam } from "./rig/team";
import {
  BRIEF,
  expectRecovered,
  OFFER,
  REDIRECT,
  sendMail,
  sendRedirect,
  timesIn,
  workUntilMerged,
} from "./story";

const STORY = { timeout: 400_000 };
const LONG_STORY = { ...STORY, ...THOROUGH };
const OVERFLOW = {
  say: "",
  status: 400,
  error: {
    type: "error",
    error: { type: "invalid_request_error", message: "prompt is too long: 160000 tokens > 150000 maximum" },
  },
};

// A gateway takes long to start, so these share one.
describe("OpenClaw", () => {
  const team = useTeam(openclaw, { wakes: false });
  const pauseWakes = (paused: boolean) => team.rest("/wake", { paused }, "PATCH");
  const yard = () => join(team.machine.home, "yard");
  const openYard = (...args: string[]) => team.open({ cwd: yard(), args });
  async function statsOf(sessionId: string): Promise<Json> {
    const store = join(team.machine.home, ".openclaw/agents/yard/agent/openclaw-agent.sqlite");
    return JSON.parse(await team.watchbill(["health", store, "--session", sessionId, "--json"])).stats;
  }

  test(
    "is compacted on request, briefed once and in that session alone, and woken by mail",
    STORY,
    async () => {
      team.checkout("yard");
      const { agent, cwd } = await workUntilMerged(team, "shop");
      expect(agent.requests()[0]!.text).toContain("you are the seat shop");

      await pauseWakes(false);
      await team.atRest("shop");
      const { id } = await team.rest("/seats/shop/actions", { kind: "compact" });
      await expect.poll(() => team.rest(`/actions/${id}`)).toMatchObject({ state: "done" });
      await pauseWakes(true);

      await sendRedirect(team, "shop");
      // The same workspace's other session comes first, and must not use the brief up.
      const neighbour = await team.open({ cwd });
      const [greeted, answered] = await neighbour.turn(
        "Who are you?",
        { tool: "healthcheck" },
        { say: "Shop." },
      );
      expect(greeted!.text).not.toContain(OFFER);
      const caller = { identity: { agentIdentity: "@shop" }, session: { currentId: neighbour.id } };
      expect(JSON.parse(answered!.toolResult!)).toMatchObject(caller);
      expectRecovered(await agent.ask("do all three"));
      const recent = join(team.machine.home, `.watchbill/sessions/openclaw-${agent.id}/RECENT.md`);
      expect(readFileSync(recent, "utf8")).toContain(OFFER);

      await pauseWakes(false);
      const [woken] = await agent.roused(() => sendMail(team, "shop", "Is the build green?", "high"), {
        say: "Yes.",
      });
      expect(timesIn(woken!.text, "Is the build green?")).toBe(1);
      // OpenClaw has dropped the last prompt's added context by now.
      expectRecovered(woken!);
      await expect
        .poll(() => team.recoveries("shop"))
        .toMatchObject([{ state: "delivered", confidence: "recovered", confirmedAt: expect.any(String) }]);
      await pauseWakes(true);

      expect((await team.doctor()).checks.filter(({ state }: Json) => state === "failed")).toEqual([]);
      expect((await gatewayOn(team.machine)).log()).not.toContain("Watchbill could not");
    },
  );

  test(
    "another agent of the gateway calls as its own seat, and hears a redirect after a tool",
    LONG_STORY,
    async () => {
      const agent = await openYard();
      expect(await agent.call("healthcheck")).toMatchObject({
        identity: { agentIdentity: "@yard" },
        session: { currentId: agent.id },
      });
      const [, failed] = await agent.turn(
        "Read it.",
        { tool: "get_message", input: { messageId: "none" } },
        { say: "No." },
      );
      expect(failed!.toolResult).toContain("not_found");
      const [, told] = await agent.turn(
        "Go on.",
        async () => {
          await sendRedirect(team, "yard");
          // The hook rests for five seconds after a tool call.
          return { shell: "sleep 5" };
        },
        { say: "Done." },
      );
      expect(told!.toolResult).toContain(REDIRECT);
      expect(timesIn((await agent.ask("And now?")).text, REDIRECT)).toBe(1);
    },
  );

  test("a compaction of its own is followed by the brief, in mid-turn too", LONG_STORY, async () => {
    const agent = await openYard();
    await agent.ask("Which ways are there?", OFFER);
    const requests = await agent.turn("do all three", { shell: "ls" }, OVERFLOW, { say: "Done." });
    expect(requests.map(({ text }) => timesIn(text, BRIEF))).toEqual([0, 0, 0, 1]);
    expect(requests.at(-1)!.text).toContain("drop the legacy flag");

    await agent.turn("More.", { say: "Much more.", tokens: openclaw.fullContextTokens });
    const next = await agent.ask("And the changelog.");
    expect(timesIn(next.text, BRIEF)).toBe(1);

    expect(await statsOf(agent.id)).toMatchObject({
      humanTurns: 4,
      toolCalls: 1,
      toolFailures: 0,
      compactions: 2,
      lastContextTokens: 12_500,
    });
  });

  test("/new drops what was owed, and a group chat gets nothing", LONG_STORY, async () => {
    const agent = await openYard();
    await agent.ask("Which ways are there?", OFFER);
    await agent.ask("Wait.");
    await agent.compact();
    await agent.clear();
    const fresh = await agent.ask("Something else.");
    expect([BRIEF, OFFER, "you are the seat yard"].map((part) => timesIn(fresh.text, part))).toEqual([
      0, 0, 1,
    ]);

    expect(await statsOf(agent.id)).toMatchObject({ humanTurns: 3 });

    await sendRedirect(team, "yard", "Leave the payroll alone.");
    const group = await openYard("webchat:group:friends");
    const [asked, refused] = await group.turn("Hello.", { tool: "list_messages" }, { say: "Hi." });
    expect(asked!.injected).toEqual([]);
    expect(refused!.toolResult).toContain("not found");
    expect((await team.rest("/seats/yard")).hooks.state).toBe("active");
  });

  test.for(["stopped", "hanging"] as const)("works on with the server %s", LONG_STORY, async (kind) => {
    const agent = await openYard();
    await agent.ask("Which ways are there?", OFFER);
    await agent.ask("Wait.");
    await team.outage(kind, async () => {
      await agent.compact();
      const [first] = await agent.turn("do all three", { shell: "ls" }, { say: "Done." });
      expect(first!.text).toContain("confidence: degraded");
      expect(timesIn(first!.text, OFFER)).toBe(1);
    });
    expect(timesIn((await agent.ask("Go on.")).text, BRIEF)).toBe(1);
  });

  test("a brief that is owed outlasts the gateway", LONG_STORY, async () => {
    const agent = await openYard();
    await agent.ask("Which ways are there?", OFFER);
    await agent.ask("Wait.");
    await agent.compact();
    await openclaw.stop!(team.machine);
    await gatewayOn(team.machine);
    await pauseWakes(false);
    const [woken] = await agent.roused(
      () => team.rest("/seats/yard/actions", { kind: "wake", sessionId: agent.id }),
      { say: "Here." },
    );
    expect([BRIEF, OFFER].map((part) => timesIn(woken!.text, part))).toEqual([1, 1]);
  });

  test("disconnect takes effect in a running gateway", LONG_STORY, async () => {
    await gatewayOn(team.machine);
    await team.watchbill(["disconnect", "openclaw"]);
    const greeting = async () => (await (await openYard()).ask("Hello.")).text.includes("you are the seat");
    await expect.poll(greeting, { timeout: 120_000 }).toBe(false);
  });
});
