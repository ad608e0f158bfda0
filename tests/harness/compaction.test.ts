import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { TERMINALS, WITH_TERMINALS } from "./rig/drivers";
import { THOROUGH, useTeam } from "./rig/team";
import { BRIEF, expectRecovered, OFFER, REDIRECT, sendRedirect, timesIn, workUntilMerged } from "./story";

describe.each(WITH_TERMINALS)("$name", (driver) => {
  const team = useTeam(driver, { wakes: false });
  // `actions` also compacts in the terminals.
  const depth = TERMINALS.includes(driver) ? THOROUGH : {};

  async function expectConfirmed(seat: string) {
    const confirmed = { state: "delivered", confidence: "recovered", confirmedAt: expect.any(String) };
    await expect.poll(() => team.recoveries(seat)).toMatchObject([confirmed]);
    expect((await team.rest(`/seats/${seat}`)).unread).toBe(0);
  }

  test(
    "after a manual compaction the next request holds the brief, and no later one a second",
    depth,
    async () => {
      const { agent } = await workUntilMerged(team, "manual");
      await sendRedirect(team, "manual");
      await agent.compact();

      const next = await agent.ask("do all three");
      expectRecovered(next);
      expect(next.injected).toHaveLength(1);
      const later = await agent.turn("And the changelog.", { shell: "ls" }, { say: "Done." });
      expectRecovered(later.at(-1)!);

      await expectConfirmed("manual");
      const recent = join(
        team.machine.home,
        ".watchbill/sessions",
        `${driver.harness}-${agent.id}`,
        "RECENT.md",
      );
      expect(readFileSync(recent, "utf8")).toContain(OFFER);
    },
  );

  test("after an automatic compaction in mid-turn the same turn goes on with the brief", depth, async () => {
    const { agent } = await workUntilMerged(team, "automatic");
    const requests = await agent.turn(
      "do all three",
      async () => {
        await sendRedirect(team, "automatic");
        return { shell: "ls", tokens: driver.fullContextTokens };
      },
      { shell: "git log --oneline" },
      { say: "Done." },
    );

    expect(requests.map(({ kind }) => kind)).toEqual(["turn", "summary", "turn", "turn"]);
    expect(requests[0]!.text).not.toContain(BRIEF);
    expectRecovered(requests[2]!);
    expect(requests[2]!.text).toContain("do all three");
    expectRecovered(requests[3]!);
    expectRecovered(await agent.ask("And the changelog."));
    await expectConfirmed("automatic");
  });

  test(
    "a redirect that was delivered just before a compaction is still there after it",
    THOROUGH,
    async () => {
      const { agent } = await workUntilMerged(team, "swept");
      await sendRedirect(team, "swept");
      const [before, , after] = await agent.turn(
        "do all three",
        { shell: "ls", tokens: driver.fullContextTokens },
        { say: "Done." },
      );

      expect(timesIn(before!.text, REDIRECT)).toBe(1);
      expectRecovered(after!);
    },
  );
});
