import { expect, it } from "vitest";
import { busyWorld, runBusyHour, seatBusyTeam } from "@/tests/support/busy-hour";
import { TOKEN } from "@/tests/support/github";
import { onPostgres } from "@/tests/support/store";
import { withGithub } from "../github/setup";

// The pacing is the same on both databases. `npm run bench -- github` runs this hour at the server's own tempo.
it.skipIf(onPostgres || process.env.WATCHBILL_TEST_QUICK)(
  "keeps 200 seats in 40 repositories within the hourly limit, through a storm of webhooks",
  { timeout: 120_000 },
  async () => {
    const { runtime, github, clock } = await withGithub({}, TOKEN, busyWorld());
    await seatBusyTeam(runtime);
    const hour = await runBusyHour(runtime, github, {
      advance: clock.advance,
      stepMs: 120_000,
      eventsAnHour: 10_000,
    });
    expect(hour.points).toBeLessThan(4500);
    expect(hour.restRequests).toBe(0);
    expect(hour.lanes.filter(({ pulls }) => pulls[0]?.ci.state === "passing")).toHaveLength(200);
    expect(hour.oldest.pull).toBeLessThanOrEqual(4);
    expect(hour.oldest.backlog).toBeLessThanOrEqual(30);
  },
);
