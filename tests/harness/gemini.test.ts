import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Driver } from "./rig/driver";
import { GEMINI, gemini } from "./rig/gemini";
import { COMPLETE, LAUNCH_HEADER, launched, SUBAGENT } from "./rig/gemini/wire";
import { type ModelRequest, SUMMARY } from "./rig/model";
import { THOROUGH, useTeam } from "./rig/team";
import {
  BRIEF,
  HANDOVER,
  handover,
  OFFER,
  OPTIONS,
  REDIRECT,
  sendMail,
  sendRedirect,
  timesIn,
} from "./story";

const MAIL = "Please review the checksum patch.";
const DONE = { say: "Done." };
const FULL = { shell: "ls", tokens: gemini.fullContextTokens };
const STARTED = "started";

const mayBeStarted: Driver = {
  ...gemini,
  install(machine, modelUrl) {
    gemini.install(machine, modelUrl);
    symlinkSync(GEMINI, join(machine.env.PATH!.split(":")[0]!, "gemini"));
    machine.write(".watchbill/settings.json", JSON.stringify({ startAgents: true }));
    // For an agent that the server starts.
    machine.env.GEMINI_CLI_CUSTOM_HEADERS = `${LAUNCH_HEADER}: ${STARTED}`;
    launched.set(STARTED, { id: STARTED });
  },
};

/** Gemini CLI keeps the latest messages through a compression, so briefs are told apart by their ids. */
const briefsIn = (...requests: ModelRequest[]): number =>
  new Set(requests.flatMap(({ injected }) => injected.filter((text) => text.includes(BRIEF)))).size;

describe("Gemini CLI", () => {
  const team = useTeam(mayBeStarted);
  const wakeOf = (seat: string) => team.rest(`/seats/${seat}/wake`);
  /** It takes a prompt while its start's hook is still running. */
  async function open(seat: string, cwd: string, resume?: string) {
    const agent = await team.open({ cwd, resume });
    await team.atRest(seat);
    return agent;
  }
  const quiet = (seat: string) => team.rest(`/seats/${seat}/wake`, { route: "off" }, "PATCH");

  test("is briefed once after each compression, calls tools as its seat, and is woken and compacted", async () => {
    const pull = { number: 412, title: "Split the upload client" };
    const agent = await open("shop", team.checkout("shop", { pulls: [pull] }));
    const terminal = agent.terminal!;
    const saved = handover(`${HANDOVER} PR #412 is open and waiting for review.`);
    // Its model may add this argument to any tool's.
    const input = { ...saved.input, wait_for_previous: true };
    const [first, second, third] = await agent.turn(
      "Work on the retries.",
      { ...saved, input },
      { tool: "check_health" },
      { say: OFFER },
    );
    expect(first!.injected).toEqual([expect.stringContaining("you are the seat shop")]);
    expect(JSON.parse(second!.toolResult!)).not.toHaveProperty("error");
    expect(JSON.parse(third!.toolResult!).sessionId).toBe(agent.id);
    Object.assign(pull, { state: "merged", closedAt: new Date().toISOString() });

    const requests = await agent.turn("do all three", FULL, { shell: "git status" }, DONE);
    expect(requests.map(({ kind }) => kind)).toEqual(["turn", "summary", "summary", "turn", "turn"]);
    expect(requests.map((request) => briefsIn(request))).toEqual([0, 0, 0, 1, 1]);
    for (const fact of [SUMMARY, HANDOVER, "#412 was merged", ...OPTIONS])
      expect(requests[3]!.text).toContain(fact);
    const confirmed = { occasion: "compaction", state: "delivered", confirmedAt: expect.any(String) };
    await expect.poll(() => team.recoveries("shop")).toMatchObject([confirmed]);

    await team.atRest("shop");
    await terminal.type("half a thought");
    await sendMail(team, "shop", MAIL, "high");
    await expect.poll(async () => (await wakeOf("shop")).reason).toContain("A person has typed");
    expect(terminal.screen()).toContain("> half a thought\n");
    const [woken] = await agent.roused(async () => terminal.press("C-u"), DONE);
    expect([MAIL, "half a thought"].map((text) => timesIn(woken!.text, text))).toEqual([1, 0]);

    const { id } = await team.rest("/seats/shop/actions", { kind: "compact" });
    await expect.poll(() => team.rest(`/actions/${id}`)).toMatchObject({ state: "done" });
    const after = await agent.turn("And the changelog.", { shell: "ls" }, DONE);
    expect(after[0]!.injected.at(-1)).toContain(BRIEF);
    expect(briefsIn(...agent.requests())).toBe(2);
    const recent = join(team.machine.home, `.watchbill/sessions/gemini-${agent.id}/RECENT.md`);
    expect(readFileSync(recent, "utf8")).toContain(OFFER);
    expect((await team.rest(`/sessions/${agent.id}`)).stats).toMatchObject({ compactions: 2, humanTurns: 3 });
  });

  test("is briefed at a resume, and keeps its identity through /clear", THOROUGH, async () => {
    const cwd = team.checkout("mill");
    const earlier = await open("mill", cwd);
    await earlier.turn("Begin.", handover(HANDOVER), { ...DONE, tokens: gemini.fullContextTokens });
    // Compressed between the prompt's hook and its request.
    const compressed = await earlier.turn("Go on.", DONE);
    expect(compressed.map((request) => briefsIn(request))).toEqual([0, 0, 1]);
    await earlier.terminal!.quit("/quit");

    const agent = await open("mill", cwd, earlier.id);
    expect((await agent.ask("Say where we were.")).injected.at(-1)).toContain(HANDOVER);
    await agent.ask("And then.");
    expect((await team.recoveries("mill")).map(({ occasion }) => occasion)).toEqual(["resume", "compaction"]);

    await agent.clear();
    expect(agent.id).not.toBe(earlier.id);
    expect((await agent.call("check_health")).sessionId).toBe(agent.id);
    expect(agent.requests()[0]!.injected).toHaveLength(1);
    expect((await team.doctor()).checks.filter(({ state }: { state: string }) => state === "failed")).toEqual(
      [],
    );
  });

  test("holds up a stop for a redirect, and tells a sub-agent nothing", THOROUGH, async () => {
    const agent = await open("yard", team.checkout("yard"));
    await agent.ask("Hello.");
    await quiet("yard");
    const held = await agent.roused(
      () => agent.terminal!.enter("Finish.", Date.now),
      () => sendRedirect(team, "yard").then(() => DONE),
      DONE,
    );
    expect(held.map(({ text }) => timesIn(text, REDIRECT))).toEqual([0, 1]);
    await expect.poll(async () => (await team.rest("/seats/yard")).presence).toBe("idle");

    const other = "Stop work on the checksum and switch to the importer instead.";
    const requests = await agent.turn(
      "Look into it.",
      { tool: SUBAGENT, input: { agent_name: "generalist", prompt: "List the files." } },
      () => sendRedirect(team, "yard", other).then(() => ({ shell: "ls" })),
      { tool: COMPLETE, input: { result: { response: "One file." } } },
      DONE,
    );
    // The parent hears it after the tool call or, if that hook was throttled, at its stop.
    expect(requests.map(({ text }) => timesIn(text, other)).join("")).toMatch(/^0{3,4}1$/);
    expect((await team.rest(`/sessions/${agent.id}`)).stats.humanTurns).toBe(3);
  });

  test("is not typed into at a permission prompt, a dialog or in shell mode", THOROUGH, async () => {
    const agent = await open("dock", team.checkout("dock"));
    const terminal = agent.terminal!;
    await agent.roused(() => terminal.enter("Make it.", Date.now), { shell: "touch made" });
    await expect.poll(async () => (await team.rest("/seats/dock")).presence).toBe("waiting");
    await agent.roused(agent.approve!, DONE);

    for (const [open, shown] of [
      [() => terminal.enter("/settings", Date.now), /Search to filter/],
      [async () => terminal.press("!"), /Type your shell command/],
    ] as const) {
      await team.atRest("dock");
      await open();
      await terminal.start(shown, {});
      await sendMail(team, "dock", MAIL, "high");
      await expect.poll(async () => (await wakeOf("dock")).reason).toContain("a dialog or a menu");
      expect(terminal.screen()).toMatch(shown);
      await agent.roused(async () => terminal.press("Escape"), DONE);
    }
  });

  test("is started afresh to take work over", THOROUGH, async () => {
    const giver = await open("farm", team.checkout("farm"));
    await giver.call("claim_lane", { lane: "#8" });
    const checkpoint = {
      completedWork: "Half.",
      remainingTasks: "Add jitter.",
      keyContext: "None.",
      files: ["a.ts"],
    };
    const accept = ({ text }: ModelRequest) => ({
      tool: "transition_task",
      input: { taskId: text.match(/MESSAGE:[0-9a-f-]{36}/g)?.at(-1), newState: "Working" },
    });
    let id = "";
    const [first] = await team.model.play(STARTED, [accept, DONE], async () => {
      ({ id } = await team.rest("/seats/farm/actions", { kind: "delegate", mode: "fresh", checkpoint }));
      await expect
        .poll(async () => (await team.rest(`/actions/${id}`)).detail, { timeout: 60_000 })
        .toContain("ended");
    });
    expect(timesIn(first!.text, "Add jitter.")).toBe(1);
    expect((await team.rest(`/actions/${id}`)).detail).toMatch(/accepted the work.*gemini --resume/);
    expect((await team.rest("/seats/farm-2")).lane.number).toBe(8);
  });
});
