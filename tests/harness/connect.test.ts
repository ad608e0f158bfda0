import { describe, expect, test } from "vitest";
import type { Finding } from "@/lib/doctor/finding";
import { codex, trustByCodex } from "./rig/codex";
import { HEADLESS } from "./rig/drivers";
import { type Team, THOROUGH, useTeam } from "./rig/team";
import { sendRedirect } from "./story";

const failuresOf = async (team: Team): Promise<Finding[]> =>
  (await team.doctor()).checks.filter(({ state }: Finding) => state === "failed");

describe.each(HEADLESS)("$name", THOROUGH, (driver) => {
  const team = useTeam(driver);

  test("an excluded folder is left alone", async () => {
    const cwd = team.checkout("private");
    await team.watchbill(["connect", driver.harness, "--exclude", cwd]);
    const agent = await team.open({ cwd });
    await agent.ask("Read my diary.");
    await agent.compact();

    expect((await agent.ask("Carry on.")).injected).toEqual([]);
    expect((await team.rest("/seats")).seats).toEqual([]);
  });

  test("after disconnect the model hears nothing of Watchbill", async () => {
    const cwd = team.checkout("leaving");
    const connected = await team.open({ cwd });
    const { text, injected } = await connected.ask("Hello.");
    expect(injected).toHaveLength(1);
    expect(text).toContain("watchbill-recovery");
    expect(await failuresOf(team)).toEqual([]);
    await connected.close();

    await team.watchbill(["disconnect", driver.harness]);
    await sendRedirect(team, "leaving");
    const agent = await team.open({ cwd });
    await agent.ask("Hello.");
    await agent.compact();
    const after = await agent.ask("Carry on.");
    expect(after.injected).toEqual([]);
    expect(after.text).not.toMatch(/watchbill/i);
  });
});

describe("Codex's trust in hooks", THOROUGH, () => {
  const team = useTeam(codex, { connected: false });

  test("doctor agrees with Codex before and after it is granted, and once a change revokes it", async () => {
    const cwd = team.checkout("wary");
    const verdicts = async () => ({
      codex: [...new Set(await trustByCodex(team.machine, cwd))].sort(),
      doctor: (await failuresOf(team)).map(({ check }) => check),
      injected: (await (await team.open({ cwd })).ask("Hello.")).injected.length,
    });
    const distrust = [expect.stringContaining("trust")];

    await team.watchbill(["connect", "codex"]);
    expect(await verdicts()).toEqual({ codex: ["untrusted"], doctor: distrust, injected: 0 });

    await codex.trustHooks(team.machine, cwd);
    await team.watchbill(["connect", "codex"]);
    expect(await verdicts()).toEqual({ codex: ["trusted"], doctor: [], injected: 1 });

    // A larger budget changes the definitions of the hooks that inject.
    team.machine.write(".watchbill/settings.json", JSON.stringify({ budget: 20_000 }));
    await team.watchbill(["connect", "codex"]);
    expect(await verdicts()).toEqual({ codex: ["modified", "trusted"], doctor: distrust, injected: 0 });
  });
});
