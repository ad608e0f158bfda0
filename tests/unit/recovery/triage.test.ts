import { describe, expect, test } from "vitest";
import { type MailClass, triage, type Work } from "@/lib/recovery/triage/triage";
import { mail, REPO } from "./evidence";

const work: Work = {
  seat: "grace",
  repo: REPO,
  refs: [`${REPO}#41`],
  names: ["fix-retry", "retry.ts"],
  keywords: new Set(["retry", "backoff", "loop"]),
};

const DIRECT: Record<MailClass, string[]> = {
  redirect: [
    "Stop work on #41, we need #52 first.",
    "Please drop what you're doing and look at the outage.",
    "Priorities changed: #52 comes before everything else.",
    "Leave #41 for now. The release needs you on #52.",
    "Don't continue with #41; the customer withdrew the request.",
    "#41 has been reassigned to Iris.",
    "We're no longer shipping this, so #41 can be closed.",
    "Can you switch to #52?",
    "Forget the retry backoff, the vendor fixed it upstream.",
    "New direction: use the queue rather than a retry loop. Rework your PR.",
    "Work on #52 instead.",
    "We are dropping the retry work; please pick up #58 now.",
    "Iris will finish #41.",
    "#41 isn't needed anymore.",
    "Pause that and help Iris with the migration.",
    "Hold #41. Security wants to look at the design.",
    "Your next task is #52, not #41.",
    "Do not touch #41 any more.",
    "Please close #41 and start on #52.",
  ],
  blocker: [
    "#41 is blocked by #40.",
    "You can't merge until the schema migration lands.",
    "This needs the schema change in #40 to land first.",
    "#41 is waiting on legal sign-off.",
    "main is broken, nothing will pass CI.",
    "Don't merge #41 until the release is cut.",
    "I'm stuck waiting on your API change.",
    "#41 depends on #40, which is still in review.",
    "The staging database is down, so your tests will fail.",
  ],
  collision: [
    "I'm also working on #41.",
    "Heads up, I am editing retry.ts too.",
    "My branch conflicts with yours.",
    "I picked up #41 this morning.",
    "Looks like we are both changing the same file.",
    "Iris already has a PR open for #41.",
    "I've started on the backoff code too.",
    "I just pushed to fix-retry.",
  ],
  actionable: [
    "Could you review #60?",
    "Please add a changelog entry.",
    "Which port does the mock use?",
    "When you're done with #41, switch to #52.",
    "Don't stop work on #41, just add a test.",
    "Please stop using var in new code.",
    "Drop me a line when it is in.",
    "Marketing has gone cold on #41.",
    "Need a second pair of eyes on #60.",
    "Your PR has two failing tests that need fixing.",
  ],
  FYI: [
    "The nightly build finished.",
    "FYI, I merged #60.",
    "Thanks, that worked.",
    "You are no longer blocked: #40 merged.",
    "I'm working on #60 today.",
    "I stopped work on #60.",
    "No blockers on my side.",
    "No change of plan.",
    "> Stop work on #60\nThat was last week's note, and it was a mistake.",
    "The blocker is fixed.",
  ],
};

const BROADCAST: [string, MailClass][] = [
  ["Everyone, stop merging now.", "redirect"],
  ["@grace stop work on #41.", "redirect"],
  ["@iris stop work on #60.", "FYI"],
  ["[lane-claim] #41", "collision"],
  ["[lane-claim] #60", "FYI"],
  ["#60 is blocked by #61.", "FYI"],
  ["Code freeze from noon.", "blocker"],
  ["Can somebody look at #60?", "FYI"],
];

describe.each(Object.entries(DIRECT))("direct mail that is %s", (expected, bodies) => {
  test.each(bodies)("%s", (body) => expect(triage(mail(body), work).class).toBe(expected));
});

test.each(BROADCAST)("the broadcast %j is %s", (body, expected) => {
  expect(triage(mail(body, { broadcast: true }), work).class).toBe(expected);
});

test("the order is quoted, not its announcement, even at the end of a long body", () => {
  const body = `${"The weather is fine. ".repeat(2000)}\nStop work on #41.`;
  expect(triage(mail(body, { subject: "Change of plan" }), work)).toMatchObject({
    reason: "tells you to stop",
    sentence: "Stop work on #41.",
    endsLane: true,
  });
});

test("a reply is not sorted by the subject that it answers", () => {
  expect(triage(mail("Thanks, done.", { subject: "Re: Stop work on #60" }), work).class).toBe("FYI");
});

test("what cannot be sorted is not passed off as FYI", () => {
  expect(triage(mail("作業を中止してください。"), work).class).toBe("actionable");
  expect(triage(mail("The weather is fine. ".repeat(2000)), work).class).toBe("actionable");
});
