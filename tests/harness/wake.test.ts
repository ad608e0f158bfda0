import { describe, expect, test } from "vitest";
import { codex } from "./rig/codex";
import { CODEX } from "./rig/codex/app-server";
import { codexTerminal } from "./rig/codex/terminal";
import { TERMINALS } from "./rig/drivers";
import { type Team, THOROUGH, useTeam } from "./rig/team";
import { sendMail, timesIn } from "./story";

const ROUTES: Record<string, string> = { "claude-code": "rewake", codex: "codex-queue" };
const FIRST = "Please review the checksum patch.";
const SECOND = "Please review the release notes.";
const DONE = { say: "Done." };

const wakeOf = (team: Team, seat: string) => team.rest(`/seats/${seat}/wake`);

describe.each(TERMINALS)("$name", (driver) => {
  const team = useTeam(driver);

  test("mail wakes one idle session of its seat, and never one that has been quit", async () => {
    const cwd = team.checkout("shop");
    // Opened first, so under Codex its pane is the one that the daemon's hooks are told of.
    const neighbour = await team.open({ cwd });
    await neighbour.ask("Hello.");
    const reader = await team.open({ cwd });
    await reader.ask("Hello.");
    await team.atRest("shop");

    const woken = await reader.roused(() => sendMail(team, "shop", FIRST, "high"), DONE);
    expect(woken.map(({ text }) => timesIn(text, FIRST))).toEqual([1]);
    await team.atRest("shop");
    expect(await team.rest("/seats/shop")).toMatchObject({
      unread: 0,
      wake: { lastDelivery: { route: ROUTES[driver.harness] } },
    });
    expect(neighbour.requests()).toHaveLength(1);

    // Codex's daemon holds the thread for another minute, and would run a turn in it.
    await reader.terminal!.quit("/quit");
    const [next] = await neighbour.roused(() => sendMail(team, "shop", SECOND, "high"), DONE);
    expect([FIRST, SECOND].map((body) => timesIn(next!.text, body))).toEqual([0, 1]);
    expect(reader.requests()).toHaveLength(2);
  });

  if (driver !== codexTerminal) return;

  async function inEditor() {
    const agent = await team.open({ cwd: team.checkout("editor") }, codex);
    await agent.ask("Hello.");
    await team.atRest("editor");
    const [woken] = await agent.roused(() => sendMail(team, "editor", FIRST, "high"), DONE);
    expect(timesIn(woken!.text, FIRST)).toBe(1);
    expect((await team.rest("/seats/editor")).abilities.compact.works).toBe("never");
  }

  async function headless() {
    const asked = ["--config", "model_reasoning_effort=low", "exec", "Hello."];
    expect((await team.machine.run([...CODEX, ...asked], team.checkout("script"))).failed).toBe(false);
    expect(await wakeOf(team, "script")).toMatchObject({ state: "off", routes: [] });
  }

  async function inPane() {
    const agent = await team.open({ cwd: team.checkout("pane"), args: ["--no-daemon"] });
    const terminal = agent.terminal!;
    await agent.ask("Hello.");
    await team.rest("/seats/pane/wake", { route: "tmux" }, "PATCH");
    await terminal.type("half a thought");
    await sendMail(team, "pane", FIRST, "high");
    await expect.poll(async () => (await wakeOf(team, "pane")).reason).toContain("A person has typed");
    expect(terminal.screen()).toContain("› half a thought\n");

    const [woken] = await agent.roused(async () => terminal.press("C-u"), DONE);
    expect([FIRST, "half a thought"].map((text) => timesIn(woken!.text, text))).toEqual([1, 0]);
    const { id } = await team.rest("/seats/pane/actions", { kind: "compact" });
    await expect.poll(() => team.rest(`/actions/${id}`)).toMatchObject({ state: "done" });
    expect(agent.requests().map(({ kind }) => kind)).toEqual(["turn", "turn", "summary"]);
  }

  // Side by side, since Codex looks at its queue only every ten seconds outside the daemon.
  test(
    "outside the daemon an editor's session is queued for, a terminal's typed into, and exec left alone",
    THOROUGH,
    () => Promise.all([inEditor(), inPane(), headless()]),
  );
});
