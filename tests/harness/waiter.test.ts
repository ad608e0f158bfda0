import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { carryToClaudeCode } from "@/lib/harnesses/claude-code/delivery";
import { readReach } from "@/lib/hooks/client/reach";
import type { Agent } from "./rig/agent";
import { executable } from "./rig/claude-code";
import { claudeCodeTerminal } from "./rig/claude-code/terminal";
import type { Step } from "./rig/model";
import { THOROUGH, useTeam } from "./rig/team";
import { sendMail, timesIn } from "./story";

const DONE = { say: "Done." };
const HALF = "half a thought";

function textOf(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

/** The test's own process namespace holds nobody else's. */
function waitersOf({ terminal }: Agent): string[] {
  const isWaiter = (pid: string) => textOf(pid, "cmdline").endsWith("\0--wait\0");
  return readdirSync("/proc").filter(
    (pid) => isWaiter(pid) && textOf(pid, "environ").includes(`CLAUDE_PID=${terminal!.pid}\0`),
  );
}

describe(claudeCodeTerminal.name, THOROUGH, () => {
  const team = useTeam(claudeCodeTerminal);
  let sent = 0;

  /** Mail is sent, `meanwhile` runs, and the model gets that mail once, without anybody's prompt. */
  async function expectWoken(agent: Agent, seat: string, step: Step = DONE, meanwhile = async () => {}) {
    const body = `Please look at patch ${++sent}.`;
    const [woken] = await agent.roused(() => sendMail(team, seat, body, "high").then(meanwhile), step);
    expect([body, HALF].map((text) => timesIn(woken!.text, text))).toEqual([1, 0]);
  }

  /** As the collector would, had the server been wrong about the session. */
  function typeCompact({ id: sessionId }: Agent) {
    const { env } = team.machine;
    const session = { harness: "claude-code", sessionId };
    const order = { ...session, id: "", seatId: "", kind: "compact", route: "tmux", text: "" } as const;
    return carryToClaudeCode(order, readReach(env, session)!, env);
  }

  async function withoutStops() {
    const cwd = team.checkout("stops");
    team.machine.write("stops/.claude/settings.json", '{"permissions": {"ask": ["Bash(touch:*)"]}}');
    const agent = await team.open({ cwd });
    const terminal = agent.terminal!;
    const rests = () => team.atRest("stops");
    await rests();

    // Each of these turns is a wake, which uses its waiter up, and none ends with a Stop.
    await expectWoken(agent, "stops", { shell: "touch notes.txt" });
    await expectWoken(agent, "stops", { ...DONE, status: 402 }, async () => {
      await terminal.start(/Do you want to proceed/, {});
      expect(await typeCompact(agent)).toMatchObject({ result: "busy" });
      expect(terminal.screen()).toContain("Do you want to proceed");
      await terminal.start(/What should Claude do instead/, { "Do you want to proceed": "Escape" });
    });
    expect(existsSync(join(cwd, "notes.txt"))).toBe(false);
    await terminal.start(/API Error/, {});
    await expectWoken(agent, "stops", async () => {
      terminal.press("Escape");
      await expect.poll(terminal.screen).not.toContain("esc to interrupt");
      return DONE;
    });
    await expectWoken(agent, "stops");
    await rests();
    await expect.poll(() => waitersOf(agent)).toHaveLength(1);

    process.kill(Number(terminal.pid), "SIGKILL");
    await expect.poll(() => waitersOf(agent)).toEqual([]);
  }

  async function acrossCommands() {
    const agent = await team.open({ cwd: team.checkout("commands") });
    const terminal = agent.terminal!;
    const rests = () => team.atRest("commands");
    await agent.ask("Hello.");
    await rests();

    await terminal.type(HALF);
    expect(await typeCompact(agent)).toEqual({ result: "busy", detail: expect.stringContaining("A person") });
    await expectWoken(agent, "commands");
    await rests();
    expect(terminal.screen()).toMatch(new RegExp(`❯\\s${HALF}\n`));
    terminal.press("C-u");

    await agent.compact();
    await expectWoken(agent, "commands");
    await rests();
    const cleared = { id: agent.id } as Agent;
    await agent.clear();
    await rests();
    expect(await typeCompact(cleared)).toMatchObject({ result: "gone" });
    await team.rest("/seats/commands/wake", { route: "tmux" }, "PATCH");
    await expectWoken(agent, "commands");
    await rests();
    expect((await team.rest("/seats/commands")).wake.lastDelivery.route).toBe("tmux");
    await expect.poll(() => waitersOf(agent)).toHaveLength(1);

    await terminal.quit("/exit");
    await expect.poll(() => waitersOf(agent)).toEqual([]);
  }

  test("one waiter keeps a session wakeable however its turns end, and no dialog or draft is touched", () =>
    Promise.all([withoutStops(), acrossCommands()]));

  test("a headless run ends by itself and has no route, even with the variables of an attended one", async () => {
    const cwd = team.checkout("script");
    const inherited = ["CLAUDE_CODE_SESSION_ATTENDED=1", "CLAUDE_CODE_ENTRYPOINT=claude-vscode"];
    const runs = [[], inherited].map((variables) =>
      team.machine.run(["env", ...variables, executable(), "--print", "Hello."], cwd),
    );
    expect(await Promise.all(runs)).toMatchObject([{ failed: false }, { failed: false }]);
    expect(await team.rest("/seats/script/wake")).toMatchObject({ state: "off", routes: [] });
  });
});
