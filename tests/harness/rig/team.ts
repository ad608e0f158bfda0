import { afterAll, afterEach, beforeAll, beforeEach } from "vitest";
import type { Driver } from "./driver";
import { startTeam, type Team } from "./start-team";

export type { Team };

/** Left out under WATCHBILL_TEST_QUICK. */
export const THOROUGH = { tags: ["thorough"] };

/**
 * A team for the tests of one `describe`, which keep apart by each having a checkout of its own.
 * Without `wakes`, mail waits for whatever the test does next.
 */
export function useTeam(driver: Driver, { connected = true, wakes = true } = {}): Team {
  const team = {} as Team;
  beforeAll(async () => {
    if (driver.unavailable) return;
    Object.assign(team, await startTeam(driver));
    if (!wakes) await team.rest("/wake", { paused: true }, "PATCH");
    if (connected) await team.connect();
  });
  beforeEach(({ skip }) =>
    skip(
      Boolean(driver.unavailable),
      driver.unavailable === true ? "needs namespaces and tmux" : String(driver.unavailable),
    ),
  );
  afterEach(() => team.closeAgents?.());
  afterAll(() => team.stop?.());
  return team;
}
