import { describe, expect, test } from "vitest";
import { claudeCodeTerminal } from "./rig/claude-code/terminal";
import { HEADLESS } from "./rig/drivers";
import type { Reply } from "./rig/model";
import { THOROUGH, useTeam } from "./rig/team";
import {
  BRIEF,
  HANDOVER,
  handover,
  OPTIONS,
  PROMISE,
  REDIRECT,
  sendRedirect,
  timesIn,
  workUntilMerged,
} from "./story";

/** Longer than the hook rests between tool calls. */
const LONG_COMMAND = "sleep 5.5";

describe.each(HEADLESS)("$name", THOROUGH, (driver) => {
  const team = useTeam(driver, { wakes: false });

  test("a fresh start gets two lines, and ordinary turns get nothing", async () => {
    const cwd = team.checkout("fresh");
    const earlier = await team.open({ cwd });
    await earlier.ask("Rewrite the invoice parser.");
    await earlier.close();

    const agent = await team.open({ cwd });
    const first = await agent.ask("Fix the typo in the README.");
    expect(first.injected).toHaveLength(1);
    expect(first.injected[0]!.split("\n\n")[0]!.split("\n")).toEqual([
      expect.stringContaining("seat fresh"),
      expect.stringContaining("recover_context"),
    ]);
    expect(first.text).not.toContain("invoice parser");

    const requests = await agent.turn("List the files.", { shell: "ls" }, { shell: "pwd" }, { say: "Done." });
    expect(requests.map(({ injected }) => injected.length)).toEqual([1, 1, 1]);
    expect(await team.recoveries("fresh")).toEqual([]);
    await expect
      .poll(() => team.rest("/seats/fresh"))
      .toMatchObject({ presence: "idle", health: { context: { windowAssumed: false } } });
  });

  test("a resume gets the brief", async () => {
    const { agent, cwd } = await workUntilMerged(team, "resumed");
    await agent.close();
    await sendRedirect(team, "resumed");

    const { text, injected } = await (await team.open({ cwd, resume: agent.id })).ask("Carry on.");
    expect([timesIn(text, BRIEF), timesIn(text, REDIRECT)]).toEqual([1, 1]);
    const brief = injected.find((added) => added.includes(BRIEF));
    for (const fact of [HANDOVER, PROMISE]) expect(brief).toContain(fact);
    await expect.poll(() => team.recoveries("resumed")).toMatchObject([{ confirmedAt: expect.any(String) }]);
  });

  test("a session that is closed straight after a compaction has one brief when it is resumed", async () => {
    const { agent, cwd } = await workUntilMerged(team, "closed");
    await agent.compact();
    await agent.close();

    const { text } = await (await team.open({ cwd, resume: agent.id })).ask("do all three");
    expect([BRIEF, HANDOVER, ...OPTIONS].map((fact) => timesIn(text, fact))).toEqual([1, 1, 1, 1, 1]);
  });

  test("a fresh start gets the handover that an ended session left", async () => {
    const { agent, cwd } = await workUntilMerged(team, "successor");
    await agent.close();

    const { text } = await (await team.open({ cwd })).ask("Hello.");
    expect([BRIEF, HANDOVER].map((fact) => timesIn(text, fact))).toEqual([1, 1]);
  });

  test("a brief that fills its budget, with text that is not ASCII, reaches the model uncut", async () => {
    const agent = await team.open({ cwd: team.checkout("crowded") });
    const steps = Array.from({ length: 100 }, (_, step) => `Step ${step}: 再試行の上限を確認する.`);
    await agent.turn("Write it all down.", handover(steps.join("\n")), { say: "Done." });
    await sendRedirect(team, "crowded");
    for (const step of steps.slice(0, 40)) {
      await team.rest("/messages", { to: "@crowded", subject: step, body: `Please review this. ${step}` });
    }
    await agent.compact();

    const { text } = await agent.ask("Carry on.");
    const brief = (await team.recoveries("crowded"))[0]!.brief!;
    expect(Buffer.byteLength(brief)).toBeGreaterThan(9000);
    expect(brief).toContain(REDIRECT);
    expect(text).toContain(brief);
  });

  test("a redirect sent in mid-turn arrives after a tool call, once", async () => {
    const agent = await team.open({ cwd: team.checkout("busy") });
    const redirected = async (): Promise<Reply> => {
      await sendRedirect(team, "busy");
      return { shell: LONG_COMMAND };
    };
    const requests = await agent.turn(
      "Run the suite.",
      { shell: "ls" },
      redirected,
      { shell: "ls" },
      { say: "Done." },
    );

    expect(requests.map(({ text }) => timesIn(text, REDIRECT))).toEqual([0, 0, 1, 1]);
    expect((await team.rest("/seats/busy")).unread).toBe(0);
  });

  test("a redirect holds up a stop once, however many more arrive", async () => {
    const agent = await team.open({ cwd: team.checkout("stopping") });
    const second = "Stop that too, and switch to the release instead.";
    const redirectedWith = (body: string) => async (): Promise<Reply> => {
      await sendRedirect(team, "stopping", body);
      return { say: "Done." };
    };
    const requests = await agent.turn(
      "Say when you are done.",
      redirectedWith(REDIRECT),
      redirectedWith(second),
    );

    expect(requests.map(({ text }) => text.includes(REDIRECT))).toEqual([false, true]);
    expect(timesIn((await agent.ask("Anything new?")).text, second)).toBe(1);
  });

  test("a recovery that a person asks for arrives with the next prompt, and the agent acknowledges it", async () => {
    const { agent } = await workUntilMerged(team, "asked");
    const action = await team.rest("/seats/asked/actions", { kind: "recover" });

    expect(timesIn((await agent.ask("Carry on.")).text, BRIEF)).toBe(1);
    expect(await agent.call("ack_recovery", { verdict: "recovered" })).toMatchObject({
      state: "acknowledged",
    });
    expect(await team.recoveries("asked")).toMatchObject([
      { state: "acknowledged", agentVerdict: "recovered" },
    ]);
    expect((await team.rest(`/actions/${action.id}`)).state).toBe("done");
  });
});

describe(claudeCodeTerminal.name, THOROUGH, () => {
  const team = useTeam(claudeCodeTerminal);

  test("a permission prompt shows the seat as waiting", async () => {
    const cwd = team.checkout("careful");
    team.machine.write("careful/.claude/settings.json", JSON.stringify({ permissions: { ask: ["Bash"] } }));
    const agent = await team.open({ cwd });
    const presence = async () => (await team.rest("/seats")).seats[0]?.presence;

    const turn = agent.turn("Make a file.", { shell: "touch notes.txt" }, { say: "Done." });
    await expect.poll(presence).toBe("waiting");
    await agent.approve!();
    await turn;
    await expect.poll(presence).toBe("idle");
  });
});
