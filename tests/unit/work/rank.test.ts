import { expect, it } from "vitest";
import { meaningOf, priorityOf } from "@/lib/work/next/labels";
import { type Prospect, rankIssues } from "@/lib/work/next/rank";
import { seeded } from "./seeded";

const NOW = new Date("2026-12-25T06:00:00Z");

function issue(number: number, fields: Partial<Prospect> = {}): Prospect {
  const bare = {
    labels: [],
    assignees: [],
    pulls: [],
    blockers: [],
    seats: [],
    milestone: null,
    checkpointBy: null,
  };
  return {
    ref: `a/b#${number}`,
    title: "",
    url: "",
    createdAt: "2026-12-25T00:00:00Z",
    withheld: false,
    archived: false,
    ...bare,
    ...fields,
  };
}
const by = (number: number) => ({ ref: `a/b#${number}`, state: "open", by: "dependency" }) as const;

it.each([
  ["critical", ["P0", "priority: critical", "priority/critical-urgent", "🔥 urgent", "P0 - drop everything"]],
  [
    "high",
    [
      "p1",
      "Priority: High",
      "high priority",
      "P-high",
      "priority/important-soon",
      "priority:1",
      "priority/P1",
    ],
  ],
  ["low", ["P3", "low-priority", "nice to have"]],
  [null, ["high", "size: 1", "effort: low", "p2p", "not urgent", "needs-priority", "critical-css"]],
])("reads %s priority in its usual spellings", (priority, labels) =>
  expect(labels.map(priorityOf)).toEqual(labels.map(() => priority)),
);

it("reads what a label says of an issue's standing", () => {
  const labels = [
    "status: blocked",
    "S-blocked",
    "unblocked",
    "won't fix",
    "needs-info",
    "In Progress",
    "kind/bug",
    "debug",
  ];
  expect(labels.map(meaningOf)).toEqual(["blocked", "blocked", null, "held", "held", "claimed", "bug", null]);
});

it("gives each place its reasons, weightiest first", () => {
  const ranked = rankIssues(
    [
      issue(1, { labels: ["P3"] }),
      issue(2, { createdAt: "2026-12-01T00:00:00Z" }),
      issue(3, { milestone: { title: "v2", dueOn: "2026-12-25T00:00:00Z" } }),
      issue(4, { labels: ["partial"], checkpointBy: "ada" }),
      issue(5, { labels: ["bug", "P1"] }),
      issue(6, { blockers: [by(2)] }),
      issue(7, { blockers: [by(2), by(6)], assignees: ["eve"] }),
    ],
    NOW,
  );
  expect(
    ranked.map(({ rank, ref, reasons }) => `${rank} ${ref}: ${reasons.map(({ text }) => text).join("; ")}`),
  ).toEqual([
    "1 a/b#5: Labelled P1; Labelled bug; Opened within a day",
    "2 a/b#4: PARTIAL, with a checkpoint by ada to resume from; Opened within a day",
    "3 a/b#2: Unblocks #6; One of the blockers of #7; Open for 24 days",
    "4 a/b#3: Milestone v2 is due today; Opened within a day",
    "5 a/b#1: Labelled P3; Opened within a day",
    "null a/b#6: Blocked by #2",
    "null a/b#7: Assigned to eve; Blocked by #2 and #6",
  ]);
});

it("on any backlog: ignores the input's order, ranks only what is free, and puts critical first", () => {
  const { below, pick } = seeded(11);
  const rarely = <T>(item: T) => (below(6) === 0 ? [item] : []);
  const day = () => new Date(NOW.getTime() + (below(400) - 300) * 86_400_000).toISOString();
  for (let run = 0; run < 80; run++) {
    const issues = Array.from({ length: 20 }, (_, n) =>
      issue(n + 1, {
        labels: [pick(["P0", "P1", "P2", "P3", "docs"]), ...rarely("PARTIAL"), ...rarely("bug")],
        checkpointBy: pick([null, "ada"]),
        createdAt: day(),
        milestone: pick([null, { title: "v1", dueOn: day() }]),
        assignees: rarely("eve"),
        pulls: rarely("a/b#99"),
        seats: rarely({ name: "bob", by: pick(["claim", "task"] as const) }),
        blockers: rarely({ ...by(1 + below(4)), state: pick(["open", "unknown"] as const) }),
        withheld: below(20) === 0,
      }),
    );
    const ranked = rankIssues(issues, NOW);
    expect(rankIssues(issues.toReversed(), NOW)).toEqual(ranked);
    const ready = ranked.filter(({ rank }) => rank !== null);
    const free = issues.filter(
      (each) => !each.withheld && [each.assignees, each.pulls, each.seats, each.blockers].flat().length === 0,
    );
    expect(ready.map(({ ref }) => ref).sort()).toEqual(free.map(({ ref }) => ref).sort());
    expect(ranked.filter(({ reasons }) => reasons.length > 0)).toHaveLength(20);
    expect(ready.map(({ labels }) => Number(labels.includes("P0"))).join("")).toMatch(/^1*0*$/);
  }
});
