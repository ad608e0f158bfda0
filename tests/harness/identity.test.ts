import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runGit } from "../support/git";
import { WITH_TERMINALS } from "./rig/drivers";
import { THOROUGH, useTeam } from "./rig/team";
import { BRIEF, handover, timesIn } from "./story";

describe.each(WITH_TERMINALS)("$name", THOROUGH, (driver) => {
  const team = useTeam(driver, { wakes: false });

  test("agents call the tools as their own seats, one of them from a new worktree", async () => {
    const main = team.checkout("shop");
    const worktree = join(team.machine.home, "shop-tax");
    const first = await team.open({ cwd: main, env: { WATCHBILL_SEAT: "shop" } });
    await first.ask("Hello.");
    runGit(main, "worktree", "add", "-b", "tax", worktree);
    const second = await team.open({ cwd: worktree });

    await second.call("add_message", { to: "@shop", subject: "Rates", body: "FYI: the rates are in." });
    const { messages } = await first.call("list_messages");
    expect(messages).toMatchObject([{ subject: "Rates", from: "@shop-tax" }]);
    expect((await first.call("check_health")).sessionId).toBe(first.id);

    await second.compact();
    expect((await second.ask("Carry on.")).text).toContain("You are @shop-tax");
    const { seats } = await team.rest("/seats");
    const hooked = { harness: driver.harness, liveSessions: 1, hooks: { state: "active" } };
    expect(seats).toMatchObject([hooked, hooked]);
  });

  test("/clear gets two lines, and the tools then serve the new session", async () => {
    const agent = await team.open({ cwd: team.checkout("cleared") });
    await agent.ask("Rewrite the invoice parser.");
    const formerId = agent.id;
    await agent.clear();

    const { text, injected } = await agent.ask("Fix the typo in the README.");
    expect(injected).toEqual([expect.stringContaining("seat cleared")]);
    expect(text).not.toContain("invoice parser");
    expect(agent.id).not.toBe(formerId);
    expect((await agent.call("check_health")).sessionId).toBe(agent.id);
  });

  test("two agents in one folder get neither each other's handover nor snapshot", async () => {
    const cwd = team.checkout("shared");
    const agents = [];
    for (const topic of ["pelican", "walrus"]) {
      const agent = await team.open({ cwd });
      await agent.turn("Begin.", handover(`The ${topic} module is half done.`), {
        say: `Shall I rename ${topic}.ts?`,
      });
      await agent.ask("Wait.");
      agents.push(agent);
    }
    await Promise.all(agents.map((agent) => agent.compact()));
    const requests = await Promise.all(agents.map((agent) => agent.ask("Yes.")));

    const marks = [BRIEF, "The pelican module", "rename pelican.ts", "The walrus module", "rename walrus.ts"];
    const [first, second] = requests.map(({ text }) => marks.map((mark) => timesIn(text, mark)));
    expect(first, requests[0]!.injected.join("\n")).toEqual([1, 1, 1, 0, 0]);
    expect(second, requests[1]!.injected.join("\n")).toEqual([1, 0, 0, 1, 1]);
  });
});
