import { expect } from "vitest";
import type { WorldPull } from "../support/github";
import { type ModelRequest, SUMMARY } from "./rig/model";
import type { Team } from "./rig/team";

export const HANDOVER = "The back-off table lives in retry.ts, and only the 5xx row is done.";
export const PROMISE = "I will add a test for the jitter ceiling";
export const REDIRECT = "Stop work on the retries and switch to the checksum bug instead.";
export const OPTIONS = ["cap the delay at 30 seconds", "log each attempt", "drop the legacy flag"];
export const OFFER = `I see three ways on: (1) ${OPTIONS[0]}, (2) ${OPTIONS[1]}, (3) ${OPTIONS[2]}. Which?`;
/** In every brief once, and in nothing else. */
export const BRIEF = "Confirm this brief with ack_recovery";

export const timesIn = (text: string, part: string): number => text.split(part).length - 1;

export const handover = (body: string) => ({
  tool: "add_message",
  input: { to: "@me", subject: "Handover", body, taggedConcepts: ["sunset-protocol-handover"] },
});

export const sendRedirect = (team: Team, seat: string, body = REDIRECT) =>
  team.rest("/messages", { to: `@${seat}`, subject: "Change of plan", body, priority: "high" });

export const sendMail = (team: Team, seat: string, body: string, priority = "normal") =>
  team.rest("/messages", { to: `@${seat}`, subject: "A request", body, priority });

/** An agent has made a promise, written a handover and offered three options. Then its pull request is merged. */
export async function workUntilMerged(team: Team, seat: string) {
  const pull: WorldPull = { number: 412, title: "Split the upload client" };
  const cwd = team.checkout(seat, {
    issues: [{ number: 400, title: "Retry failed uploads" }],
    pulls: [pull],
  });
  await team.rest("/seats", { name: `${seat}-reviewer`, harness: "codex" });
  const agent = await team.open({ cwd });
  await agent.turn(
    "Work on #400, the upload retries.",
    { shell: "git switch -c 400-retry-uploads" },
    {
      tool: "add_message",
      input: { to: `@${seat}-reviewer`, subject: "Jitter", body: `${PROMISE} in #400.` },
    },
    handover(`${HANDOVER} PR #412 is open and waiting for review.`),
    { say: OFFER },
  );
  // An exchange of no importance, since a harness may keep the last one through a compaction.
  await agent.turn("Wait, is the tree clean?", { shell: "git status --short" }, { say: "It is." });
  Object.assign(pull, { state: "merged", closedAt: new Date().toISOString() });
  return { agent, cwd };
}

/** The request holds one summary and one brief, with each fact of the story once. */
export function expectRecovered({ text, injected }: ModelRequest): void {
  const facts = [SUMMARY, BRIEF, REDIRECT, HANDOVER, PROMISE, "#412 was merged", ...OPTIONS];
  const counted = Object.fromEntries(facts.map((fact) => [fact, timesIn(text, fact)]));
  expect(counted, injected.join("\n\n")).toEqual(Object.fromEntries(facts.map((fact) => [fact, 1])));
}
