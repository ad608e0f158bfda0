import { expect, test } from "vitest";
import type { FailMode } from "../../support/github";
import { openTeam } from "./team";

test.each<[FailMode, RegExp]>([
  ["down", /unavailable/],
  ["slow", /too slow/],
  ["rate-limited", /rate limit/],
  [{ deny: "acme/grid#41" }, /denied access/],
])("GitHub %j: the recovery completes, degraded, and says why", async (mode, why) => {
  const team = await openTeam({ pulls: [{ number: 41 }] });
  await team.handOver("My PR #41 needs its changelog entry.");
  team.github.fail(mode);

  const { confidence, statuses, line, section, stale } = await team.recover();

  expect(confidence).toBe("degraded");
  expect(statuses).toMatchObject({ "sunset-body": "ok", "live-state": "failed" });
  expect(line("live-state")).toMatch(why);
  expect(line("confidence")).toMatch(/^degraded \(live-state failed: \w/);
  expect(section("Not verified")).toMatch(why);
  expect(stale).toContain("not everything could be verified");
  expect(section("Next step")).toContain("could not be verified");
});

test("in an outage the last reading is shown with its age, and does not count as verified", async () => {
  const team = await openTeam({ pulls: [{ number: 41, checks: [{ name: "unit", conclusion: "success" }] }] });
  await team.handOver("Working on #41.");
  await team.recover();
  team.clock.advance(30 * 60_000);
  team.github.fail("down");

  const { confidence, section, line } = await team.recover();

  expect(confidence).toBe("degraded");
  expect(section("Live state")).toMatch(/CI green.*as last read, 30 min ago/);
  expect(line("live-state")).not.toContain("green");
});

test("a missing ref of the handover degrades it, and the other refs are still verified", async () => {
  const team = await openTeam({ pulls: [{ number: 41 }] });
  await team.handOver("Working on #41. The follow-up is #4040.");
  expect((await team.recover()).line("live-state")).toMatch(
    /could not check acme\/grid#4040: .*; acme\/grid#41 open/,
  );
});

test.each(["Our #1 priority is speed.", "Tried both, and #1 was faster."])(
  "a stray number does not: %s",
  async (text) => {
    const team = await openTeam();
    await team.handOver(text);
    await team.remember("Compare the two", text);
    await team.send(team.grace, "@vega", "Options", "I'll go with #2 then.");
    const { confidence, ledger } = await team.recover();
    expect(confidence).toBe("recovered");
    expect(ledger).not.toMatch(/grid#\d/);
  },
);

test("a project off GitHub recovers from its checkout, and asks GitHub nothing", async () => {
  const team = await openTeam(null);
  await team.handOver("Working on #41.");
  await team.reportCheckout({
    exists: true,
    git: {
      remoteUrl: null,
      branch: "fix-retry",
      defaultBranch: "main",
      uncommitted: ["retry.ts"],
      recentCommits: [],
    },
    direction: [{ path: "ROADMAP.md", text: "Retries are out of scope.", changedAt: "2026-12-25T06:00:01Z" }],
  });

  const { confidence, line, section, stale } = await team.recover();

  expect(confidence).toBe("recovered");
  expect(line("direction")).toBe("ROADMAP.md (changed) read");
  expect(stale).toContain("ROADMAP.md changed since your handover");
  expect(section("Direction")).toContain("> Retries are out of scope.");
  expect(section("Live state")).toContain("on fix-retry; uncommitted: retry.ts");
  expect(team.github.requests).toEqual([]);
});

test("a damaged record fails its own check, skips what depends on it, and stops no other", async () => {
  const team = await openTeam();
  await team.remember("Tidy up", "Done.");
  await team.mail("Question", "Can you confirm the port?");
  await team.store.write((tx) => tx.memory.updateMany({ data: { files: { not: "a list" } } }));

  const { statuses, line } = await team.recover();

  expect(statuses).toMatchObject({
    mailbox: "ok",
    recency: "failed",
    semantic: "skipped",
    direction: "empty",
  });
  expect(line("recency")).toContain("damaged");
  expect(line("confidence")).toMatch(/recency failed: Call query_recent_turns; semantic skipped/);
});

test("a seat with no record is told so, with the one fact to ask for", async () => {
  const { ledger, statuses, brief } = await (await openTeam()).recover();
  expect(new Set(Object.values(statuses))).toEqual(new Set(["empty"]));
  expect(ledger).toBe(
    [
      "context-recovery:",
      "- mailbox: 0 unread",
      "- sunset-body: none-found",
      "- outbox: none-in-window",
      "- recency: no turns on record",
      "- semantic: miss: the record names nothing to search by",
      "- live-state: nothing on GitHub to verify",
      "- direction: none in target repository",
      "- confidence: recovered",
      "lane-state: next-lane (none found; ask a person which task @grace should work on)",
    ].join("\n"),
  );
  expect(brief).toContain("You are @grace");
});
