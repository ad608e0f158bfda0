import { expect, test } from "vitest";
import { saveCheckpoint } from "@/lib/checkpoints/save";
import { openCommitments } from "@/lib/mail/commitments";
import { prepareRecovery } from "@/lib/recovery/prepare";
import { openTeam } from "./team";

test("a commitment is quoted with its source, and a detected one ends with its lane", async () => {
  const team = await openTeam({ issues: [{ number: 41 }] });
  await team.startSession("one", "Fix the retry loop", { laneNumber: 41 });
  const source = await team.send(team.grace, "@vega", "Timings", "I'll send you the timings tonight.");
  await team.send(team.grace, "@vega", "Rule", "See below.", {
    commitments: [{ kind: "ruling", text: "No new flags." }],
  });
  expect((await team.recover()).section("Open commitments")).toContain(
    `"I'll send you the timings tonight." Source: ${source}`,
  );

  team.github.world.repos["acme/grid"]!.issues = [
    { number: 41, state: "closed", closedAt: team.runtime.now().toISOString() },
  ];
  await prepareRecovery(team.system, { seatId: team.seat.id, sessionId: null });
  expect(await openCommitments(team.store.read, team.seat.id)).toHaveLength(2);
  const open = (await team.recover()).section("Open commitments");
  expect(open).toContain("No new flags.");
  expect(open).not.toContain("timings");
  expect(await openCommitments(team.store.read, team.seat.id)).toHaveLength(1);
});

test("a promise made after the lane had merged stays open", async () => {
  const team = await openTeam({ pulls: [{ number: 41, state: "merged" }] });
  await team.startSession("one", "Merge it", { laneNumber: 41 });
  await team.send(team.grace, "@vega", "Merged #41", "I'll write the guide tomorrow.");
  expect((await team.recover()).section("Open commitments")).toContain("write the guide");
});

test("earlier decisions are found by anchor, under their author, without another seat's thoughts", async () => {
  const team = await openTeam({ issues: [{ number: 41 }] });
  const id = await team.remember(
    "Cache design",
    "We decided that RowCache never evicts pinned rows.",
    team.vega,
    "Secret doubt about RowCache.",
  );
  await team.remember("Run the suite", "All 41 tests pass.", team.vega);
  await team.remember("Work on #41", "I am changing RowCache.");

  const { line, section, brief } = await team.recover();

  expect(line("semantic")).toMatch(new RegExp(`^${id} \\(searched by`));
  expect(section("Earlier decisions")).toMatch(/@vega.*never evicts pinned rows/);
  expect(brief).not.toContain("Secret doubt");
});

test("two live sessions of one seat each get their own lane, turns, handover and checkpoint", async () => {
  const team = await openTeam({ issues: [{ number: 41 }, { number: 52 }] });
  for (const [sessionId, laneNumber] of [
    ["alpha", 41],
    ["omega", 52],
  ] as const) {
    await team.startSession(sessionId, `Prompt of ${sessionId}`, { laneNumber });
    await team.handOver(`Handover of ${sessionId}`, { originSessionId: sessionId });
    await saveCheckpoint(team.grace, {
      sessionId,
      completedWork: `Checkpoint of ${sessionId}`,
      remainingTasks: "Tests",
      keyContext: "Slow CI",
      files: ["a.ts"],
    });
  }

  const { brief, line } = await team.recover({ sessionId: "alpha" });

  expect(line("lane-state")).toContain("acme/grid#41");
  for (const part of ["Prompt", "Handover", "Checkpoint"]) expect(brief).toContain(`${part} of alpha`);
  expect(brief).not.toContain("of omega");
});

test("open work in a sibling repository is found, and direction is the lane's own", async () => {
  const team = await openTeam({
    pulls: [{ number: 41, branch: "fix-retry" }],
    files: { "VISION.md": { text: "Grid vision." } },
  });
  team.github.world.repos["acme/docs"] = {
    pulls: [{ number: 88 }],
    files: { "VISION.md": { text: "Docs vision." } },
  };
  await team.startSession("grid", "Fix the retries", { laneBranch: "fix-retry" });
  await team.startSession("docs", "Write the guide", { laneRepo: "acme/docs", laneNumber: 88 });

  const { section } = await team.recover({ sessionId: "docs" });

  expect(section("Live state")).toContain("acme/grid#41, pull request in another repository");
  expect(section("Direction")).toContain("Docs vision.");
  expect(section("Direction")).not.toContain("Grid vision.");
});

test("a delegated task is the next step, and stays in the brief once it is read", async () => {
  const team = await openTeam();
  const id = await team.send(team.vega, "@grace", "Finish the importer", "Blockers: the schema is late.", {
    task: {},
  });
  expect((await team.recover()).line("mailbox")).toBe(`1 unread: 1 actionable (${id})`);

  const { section, line } = await team.recover();
  expect(section("Open commitments")).toMatch(/task from @vega.*"Finish the importer"/);
  expect(line("lane-state")).toContain(id);
});

test("without a token, a public repository is verified over REST", async () => {
  const team = await openTeam({ pulls: [{ number: 41, state: "merged" }] }, { token: "" });
  await team.handOver("My PR #41 is waiting for review.");
  const { confidence, stale } = await team.recover();
  expect(confidence).toBe("recovered");
  expect(stale).toContain("acme/grid#41 was merged");
});

test("a reassignment stays news until a brief has carried it", async () => {
  const issue = { number: 41, assignees: ["grace-bot"] };
  const team = await openTeam({ issues: [issue] });
  await team.handOver("Working on #41.");
  expect((await team.recover()).stale).toContain("Nothing found.");

  issue.assignees = ["vega-bot"];
  await prepareRecovery(team.system, { seatId: team.seat.id, sessionId: null });
  const told = await team.recover();
  expect(told.stale).toContain("acme/grid#41 was reassigned from grace-bot to vega-bot");
  expect(told.line("lane-state")).toContain("confirm that it is still yours");
  expect((await team.recover()).stale).not.toContain("reassigned");
});

test("a handover that claims another's issue is corrected in every brief that quotes it", async () => {
  const team = await openTeam({ issues: [{ number: 41, assignees: ["vega-bot"] }] });
  await team.handOver("#41 is assigned to me.");
  const correction = "acme/grid#41 is assigned to vega-bot; your handover had it as yours";
  expect((await team.recover()).stale).toContain(correction);
  expect((await team.recover()).stale).toContain(correction);
});

test("an earlier decision that was recorded twice is told once", async () => {
  const team = await openTeam({ issues: [{ number: 41 }] });
  await team.remember("How to retry in #41?", "We decided on jitter for #41.", team.vega);
  await team.remember("How to retry in #41?", "We decided on jitter for #41.", team.vega);
  await team.handOver("Working on #41.");
  expect((await team.recover()).section("Earlier decisions").match(/jitter/g)).toHaveLength(1);
});
