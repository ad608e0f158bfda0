import { describe, expect, it } from "vitest";
import { laneOf, noLane, trackLane } from "@/lib/ingest/fold/lane";
import { numberOfBranch } from "@/lib/ingest/fold/lane-clues";
import { identifyProject } from "@/lib/projects/identify";
import type { EventBody, ToolOutcome } from "@/lib/transcripts/events";

const PULL = "https://github.com/acme/widgets/pull/77";

const on = (branch: string): EventBody[] => [{ kind: "environment", branch }];
const linked: EventBody[] = [{ kind: "environment", pullRequestUrl: PULL }];
const say = (text: string): EventBody[] => [{ kind: "prompt", origin: "human", text, images: 0 }];
const run = (subject: string, output = "", outcome: ToolOutcome = "ok"): EventBody[] => [
  { kind: "tool-call", callId: "c", name: "Bash", subject, input: null, reads: [], writes: [] },
  { kind: "tool-result", callId: "c", outcome, output },
];

function laneAfter(steps: EventBody[][], repo: string | null = "acme/widgets") {
  const lane = noLane();
  const scope = { repo, defaultBranch: "develop", enterpriseHost: undefined };
  for (const body of steps.flat())
    trackLane(lane, { ...body, at: null, recordId: null, sidechain: false }, scope);
  return laneOf(lane, scope);
}

describe("a lane", () => {
  it.each<[string, EventBody[][], number | null, string | null]>([
    ["none on the default branch", [on("develop"), say("Tidy up")], null, null],
    ["a plain branch", [on("tidy")], null, "tidy"],
    ["the branch's number, over a mention", [on("42-login"), say("Do it as #50 did")], 42, "42-login"],
    [
      "an assignment, over the branch's number",
      [on("42-login"), say("Now work on issue #50")],
      50,
      "42-login",
    ],
    ["an assignment among mentions", [on("main"), say("Like #31, fix #7. Don't fix #33")], 7, null],
    ["no list item", [on("main"), say("Fix #1 and #2"), say("I prefer #3")], null, null],
    [
      "the issue, on the branch made for it",
      [on("old"), say("Fix #50"), on("main"), on("login")],
      50,
      "login",
    ],
    ["a linked pull request", [on("42-login"), linked, say("See #50"), on("HEAD")], 77, "42-login"],
    ["a created pull request", [on("login"), run("git push && gh pr create -f", `${PULL}\n`)], 77, "login"],
    [
      "none after leaving its branch",
      [on("login"), linked, run("git checkout main && git pull")],
      null,
      null,
    ],
    ["a pull request checked out", [on("main"), run("gh pr checkout 77"), on("42-login")], 77, "42-login"],
    ["the first ref looked at", [on("main"), run("gh issue view 12"), run("gh issue view 13")], 12, null],
    ["nothing from a failed command", [on("main"), run("git switch -c 42-login", "", "failed")], null, null],
    ["a branch that only a command shows", [on("main"), run("git switch -c 42-login")], 42, "42-login"],
  ])("is %s", (_, steps, laneNumber, laneBranch) => {
    expect(laneAfter(steps)).toMatchObject({ laneNumber, laneBranch });
  });

  it("has a number only together with its repository", () => {
    expect(laneAfter([on("42-login"), say("Fix #50")], null)).toMatchObject({
      laneRepo: null,
      laneNumber: null,
    });
    expect(laneAfter([linked, say("Fix #50")], null)).toMatchObject({
      laneRepo: "acme/widgets",
      laneNumber: 50,
    });
  });

  it("takes a number from a branch's name only where that is an issue's", () => {
    const numbered = ["issue-42", "42-fix", "agent/42-login", "fix/42", "ada/gh-42-x", "fix-42-login"];
    expect(numbered.map(numberOfBranch)).toEqual(numbered.map(() => 42));
    const plain = [
      "ABC-42",
      "ada/ent-42-x",
      "2026-01-05-notes",
      "release/42",
      "v1.42",
      "2.x",
      "node-22",
      "3d-view",
    ];
    expect(plain.filter(numberOfBranch)).toEqual([]);
  });
});

it("knows one project in every form of its remote, and keeps no credential", () => {
  const forms = [
    "git@git.example.com:a/B.git",
    "https://me:pw@git.example.com/a/b/",
    "ssh://git@git.example.com:22/a/b",
  ];
  expect(forms.map((remoteUrl) => identifyProject({ remoteUrl }).key)).toEqual(
    forms.map(() => "git.example.com/a/b"),
  );
});
