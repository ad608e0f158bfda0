import { describe, expect, test } from "vitest";
import { HEADLESS } from "./rig/drivers";
import { THOROUGH, useTeam } from "./rig/team";
import { HANDOVER, OFFER, OPTIONS, REDIRECT, sendRedirect, timesIn, workUntilMerged } from "./story";

describe.each(HEADLESS)("$name", THOROUGH, (driver) => {
  const team = useTeam(driver, { wakes: false });

  test.each(["stopped", "hanging"] as const)(
    "with Watchbill %s the agent finishes its turn and gets the local snapshot, and later the brief",
    async (kind) => {
      const { agent } = await workUntilMerged(team, kind);
      await sendRedirect(team, kind);

      await team.outage(kind, async () => {
        const full = { shell: "ls", tokens: driver.fullContextTokens };
        const requests = await agent.turn("do all three", full, { say: "Done." });
        expect(requests.map((request) => request.kind)).toEqual(["turn", "summary", "turn"]);
        const { text, injected } = requests[2]!;
        expect(injected).toEqual([expect.stringMatching(/degraded/i)]);
        expect(OPTIONS.map((option) => timesIn(text, option))).toEqual([1, 1, 1]);
        expect(text).not.toContain(HANDOVER);
      });

      const { text } = await agent.ask("Carry on.");
      expect([HANDOVER, REDIRECT].map((fact) => timesIn(text, fact))).toEqual([1, 1]);
    },
  );

  test.each(["stopped", "hanging"] as const)(
    "an agent that starts with Watchbill %s works, and has the tools once it is back",
    async (kind) => {
      const cwd = team.checkout(`late-${kind}`);
      const agent = await team.outage(kind, async () => {
        const started = await team.open({ cwd });
        const requests = await started.turn("List the files.", { shell: "ls" }, { say: OFFER });
        expect(requests[1]).toMatchObject({ injected: [], toolResult: expect.stringContaining("README.md") });
        return started;
      });

      expect((await agent.call("check_health")).sessionId).toBe(agent.id);
    },
  );
});
