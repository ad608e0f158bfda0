import { expect, test } from "vitest";
import { markRead } from "@/lib/mail/mark-read";
import { openTeam } from "./team";

test("a red shard whose blocker was closed by a merged fix", async () => {
  const team = await openTeam({
    defaultBranch: "dev",
    files: { "VISION.md": { text: "The grid must stay fast at a million rows." } },
    issues: [
      { number: 20512, title: "Grid loses its scroll position", blockedBy: ["#20521"] },
      {
        number: 20521,
        title: "E2E shard hits its five-minute limit",
        state: "closed",
        closedAt: "2026-11-07T12:18:00Z",
        closedBy: "#20522",
      },
    ],
    pulls: [
      {
        number: 20514,
        title: "Keep the grid's scroll position",
        baseBranch: "dev",
        body: "Closes #20512",
        closes: ["#20512"],
        checks: [
          { name: "unit", conclusion: "success" },
          { name: "e2e (3/4)", conclusion: "timed_out", at: "2026-11-07T01:00:00Z" },
        ],
      },
      { number: 20522, state: "merged", closedAt: "2026-11-07T12:18:00Z", closes: ["#20521"] },
    ],
  });
  team.clock.set("2026-11-07T00:32:00Z");
  const handover = await team.handOver(
    "One open pull request: #20514, the grid fix, is waiting for a review.",
  );
  team.clock.set("2026-11-07T15:30:00Z");

  const { confidence, ledger, brief, stale, line } = await team.recover();

  expect(confidence).toBe("recovered");
  expect(ledger.split("\n").map((each) => each.split(":")[0])).toEqual([
    "context-recovery",
    ...[
      "mailbox",
      "sunset-body",
      "outbox",
      "recency",
      "semantic",
      "live-state",
      "direction",
      "confidence",
    ].map((key) => `- ${key}`),
    "lane-state",
  ]);
  expect(line("sunset-body")).toBe(`${handover} from 00:32 UTC, read in full`);
  expect(line("live-state")).toMatch(/#20514 open, CI red.*#20521.*closed at 12:18 UTC by acme\/grid#20522/);
  expect(line("lane-state")).toMatch(/^next-lane \(acme\/grid#20514: rebase onto dev/);
  expect(stale).toContain('acme/grid#20514 is red: "e2e (3/4)" timed out');
  expect(stale).toContain(
    "was closed at 12:18 UTC by acme/grid#20522; it was the blocker of acme/grid#20512",
  );
  expect(brief.match(/^## .*/gm)?.[0]).toBe("## No longer true");
  expect(brief.split("\n").at(-1)).toContain("rebase onto dev");
  expect(team.github.requests.filter(({ query }) => query)).toHaveLength(1);
});

test("a decision in the body of a handover that was marked read among 64 messages", async () => {
  const team = await openTeam();
  const decision = "Decision: the row cache stays in memory, and we rejected Redis.";
  const ids = [
    await team.handOver(`A quiet day.\n\n${"Tidied the docs. ".repeat(200)}\n\n${decision}\n\nGood night.`),
  ];
  for (let n = 1; n < 64; n++) ids.push(await team.mail(`Nightly ${n}`, "The nightly build finished."));
  await markRead(team.grace, { messageId: ids });
  team.clock.advance(2 * 86_400_000);

  const { confidence, section, line } = await team.recover();

  expect(confidence).toBe("recovered");
  expect(line("mailbox")).toBe("0 unread");
  expect(line("sunset-body")).toContain(ids[0]);
  expect(section("Your handover")).toContain(`> ${decision}`);
});

test("a review of a pull request that has already merged is stopped", async () => {
  const team = await openTeam({ pulls: [{ number: 77, state: "merged" }] });
  await team.handOver("Next: review #77 for Vega.");

  const { stale, section, line } = await team.recover();

  expect(stale).toContain("acme/grid#77 was merged");
  expect(section("Next step")).toContain("acme/grid#77 has ended: do not resume it.");
  expect(line("lane-state")).toBe(
    "next-lane (none found; ask a person what @grace should take up after acme/grid#77)",
  );
});
