import { describe, expect, test } from "vitest";
import type { RefFacts } from "@/lib/github/model";
import type { Evidence } from "@/lib/recovery/evidence";
import { nextStep } from "@/lib/recovery/next/choose";
import { situationOf } from "@/lib/recovery/situation";
import { changesOf } from "@/lib/recovery/stale/changes";
import { at, evidence, handover, issue, mail, NOW, pull, turn } from "./evidence";

function judge(fields: Partial<Evidence>, ...onGithub: RefFacts[]) {
  const situation = situationOf(evidence(fields, onGithub), NOW);
  const changes = changesOf(situation);
  return { said: changes.map(({ text }) => text).join("\n"), next: nextStep(situation, changes).lane };
}

const closedAt = at("12:18").toISOString();
const merged = { state: "merged", closedAt } as const;
const closed = { state: "closed", closedAt } as const;
const green = { ci: { state: "passing", notPassing: [], total: 3 } } satisfies Partial<RefFacts>;
const red = {
  ci: { state: "failing", notPassing: [{ name: "lint", conclusion: "failure", at: null }], total: 3 },
} satisfies Partial<RefFacts>;
const blocker = { ref: "acme/grid#40", title: "Schema", open: true, closedAt: null, closedBy: null };

describe("live state against the handover", () => {
  test.each<[string, RefFacts[], string, string]>([
    ["PR #41 is waiting for review.", [pull(41, merged)], "#41 was merged at 12:18 UTC", "ask a person"],
    ["Working on #41.", [pull(41, closed)], "closed without merging", "ask a person"],
    [
      "Working on #41.",
      [issue(41, { ...closed, stateReason: "not_planned" })],
      "closed as not planned",
      "ask a person",
    ],
    [
      "PR #41 is green.",
      [pull(41, red)],
      'is red: "lint" failure; your handover had it green',
      "fix the red CI",
    ],
    ["CI on #41 is failing.", [pull(41, green)], "is green now", "#41: continue"],
    [
      "#41 awaits review.",
      [pull(41, { review: "changes-requested" })],
      "has changes requested",
      "answer the requested changes",
    ],
    ["#41 awaits review.", [pull(41, { ...green, review: "approved" })], "is approved", "see it merged"],
    [
      "Working on #41.",
      [pull(41, { mergeable: "conflicting" })],
      "conflicts with main",
      "resolve the conflicts",
    ],
    ["#41 is assigned to me.", [issue(41, { assignees: ["iris"] })], "is assigned to iris", "still yours"],
    ["I merged #41.", [pull(41)], "is open; your handover had it merged", "#41"],
    [
      "Working on #41.",
      [issue(41, { blockers: [blocker] })],
      "is blocked by acme/grid#40",
      "its blocker acme/grid#40",
    ],
    [
      "#41 is blocked by #40.",
      [issue(41), issue(40, { ...closed, closedBy: "acme/grid#44" })],
      "was closed at 12:18 UTC by acme/grid#44; it was the blocker of acme/grid#41",
      "#41: resume",
    ],
    ["Working on #7.", [pull(7, merged)], "#7 was merged", "ask a person"],
    ["Working on #41. My PR #43 is open too.", [issue(41, closed), pull(43)], "#41 was closed", "#43"],
  ])("%s", (text, facts, said, next) => {
    expect(judge({ handover: handover(text) }, ...facts)).toEqual({
      said: expect.stringContaining(said),
      next: expect.stringContaining(next),
    });
  });

  test.each<[string, RefFacts[]]>([
    ["PR #41 is green and waiting for review.", [pull(41, green)]],
    ["#41 is red on lint.", [pull(41, red)]],
    ["#41 was merged this morning.", [pull(41, merged)]],
    ["I need to get #41 merged.", [pull(41)]],
    ["#41 is not merged yet.", [pull(41)]],
    [
      "Working on #41, which follows the approach of #30.",
      [pull(41), pull(30, { ...merged, closedAt: "2026-01-01T00:00:00Z" })],
    ],
    ["Working on #41. It is blocked by #40.", [issue(41, { blockers: [blocker] }), issue(40)]],
    ["Option #1 was slower.", [pull(1, merged)]],
  ])("nothing has changed: %s", (text, facts) => {
    expect(judge({ handover: handover(text) }, ...facts).said).toBe("");
  });
});

describe("a teammate's correction", () => {
  const premise = handover("The shard timeout is caused by the slow fixture loader.");
  const text = "Actually the shard timeout is not caused by the fixture loader. It is DNS.";

  test("is set against the premise, even when it was read", () => {
    const { said } = judge({ handover: premise, readSince: [mail(text)] });
    expect(said).toMatch(/@vega wrote.*It is DNS.*Compare your handover: "The shard timeout is caused/);
  });

  test("counts on GitHub too", () => {
    const comments = [{ author: "iris", at: closedAt, body: text, url: "" }];
    const sessionLane = { repo: "acme/grid", ref: "acme/grid#41", branch: null };
    expect(judge({ handover: premise, sessionLane }, issue(41, { comments })).said).toContain("iris wrote");
  });

  test("must be later, and about the same thing", () => {
    const unread = [mail(text, { sentAt: at("07:00") }), mail("Actually lunch is at noon.")];
    expect(judge({ handover: premise, unread }).said).toBe("");
  });
});

describe("the order of resuming", () => {
  const turns = [turn("Work on #41", "Half done.")];
  const review = mail("Could you review #60?");

  test.each<[string, Partial<Evidence>, RefFacts[], string]>([
    [
      "a redirect",
      { unread: [review, mail("Stop work on #41.")] },
      [pull(41, { review: "changes-requested" })],
      "follow the redirect",
    ],
    [
      "then one's own pull request",
      { unread: [review] },
      [pull(41, { review: "changes-requested" }), pull(60)],
      "#41: answer",
    ],
    ["then a review", { unread: [review] }, [pull(41), pull(60)], "#60: review it"],
    ["unless that has merged", { unread: [review] }, [pull(41), pull(60, merged)], "#41: continue"],
    [
      "the lane, after a collision",
      { unread: [mail("I'm also working on #41.")] },
      [pull(41)],
      "first settle the collision",
    ],
    [
      "a request, once the lane has ended",
      { unread: [mail("Please update the docs.")] },
      [pull(41, merged)],
      "answer @vega",
    ],
  ])("%s", (_, fields, facts, next) => {
    expect(judge({ turns, ...fields }, ...facts).next).toContain(next);
  });

  test("a turn begun after the lane merged may be other work", () => {
    const sessionLane = { repo: "acme/grid", ref: "acme/grid#41", branch: null };
    const later = [turn("Tidy the README", "", { at: at("14:00"), open: true }), ...turns];
    expect(judge({ sessionLane, turns: later }, pull(41, merged)).next).toContain(
      "only if that is other work",
    );
  });

  test("a branch is not displaced by a ref that its transcript merely mentions", () => {
    const sessionLane = { repo: "acme/grid", ref: null, branch: "fix-retry" };
    const mention = turn("Go on", "I am fixing it as #30 did.", { noted: false });
    expect(judge({ sessionLane, turns: [mention] }, pull(30)).next).toBe("branch fix-retry: continue");
  });

  test("a handover written after the transcript's end can name a new lane", () => {
    const session = {
      sessionLane: { repo: "acme/grid", ref: "acme/grid#30", branch: "old" },
      sessionAt: at("08:30"),
    };
    expect(judge({ ...session, handover: handover("Working on #41.") }, pull(41), pull(30)).next).toBe(
      "acme/grid#41: continue",
    );
  });

  test("the newest work is the lane, however long the work before it took", () => {
    const earlier = Array.from({ length: 10 }, () => turn("Work on #30", "Going on.", { at: at("07:00") }));
    expect(judge({ turns: [...turns, ...earlier] }, pull(41), pull(30)).next).toBe("acme/grid#41: continue");
  });
});
