import { expect, onTestFinished, test } from "vitest";
import { settleCommitments } from "@/lib/mail/settle-commitments";
import { startGithub } from "../../support/github";
import { openTeam } from "../../support/mcp-team";

const LATER = "2026-12-25T07:00:00Z";

async function teamOnGithub() {
  const github = await startGithub({
    repos: {
      "acme/grid": {
        pulls: [
          { number: 11, state: "merged", closedAt: LATER },
          { number: 12, state: "closed", closedAt: LATER },
          { number: 13, state: "merged", closedAt: "2026-12-01T00:00:00Z" },
          { number: 14 },
        ],
        issues: [
          { number: 21, state: "closed", stateReason: "completed", closedAt: LATER },
          { number: 22, state: "closed", stateReason: "not_planned", closedAt: LATER },
        ],
      },
    },
  });
  onTestFinished(github.close);
  const team = await openTeam({ ...github.env, GITHUB_TOKEN: github.token });
  const ada = await team.agent("ada");
  async function settle() {
    for (const _ of [1, 2, 3]) await settleCommitments(team.system);
    const resolved = await team.store.read.commitment.findMany({
      where: { resolvedAt: { not: null } },
      orderBy: { text: "asc" },
    });
    return resolved.map(({ text, resolution }) => `${text} ${resolution}`);
  }
  return { github, team, ada, settle };
}

test("GitHub resolves a commitment whose ref is done, and none that is dropped, unknown or was done before", async () => {
  const { github, ada, settle } = await teamOnGithub();
  const commitments = [11, 12, 13, 14, 21, 22, 99].map((number) => ({
    kind: "promise",
    text: `On ${number}.`,
    ref: `#${number}`,
  }));
  await ada.send("AGENT:*", "Noted.", { commitments });

  expect(await settle()).toEqual(["On 11. Ended with acme/grid#11.", "On 21. Ended with acme/grid#21."]);
  const asked = github.requests.length;
  await settle();
  expect(github.requests).toHaveLength(asked);
  expect((await ada.call("list_commitments")).total).toBe(5);
});

test("a detected promise that waits for a ref outlives it", async () => {
  const { team, ada, settle } = await teamOnGithub();
  await team.addSession(ada.seat, "live", 14);
  await ada.send("AGENT:*", "I'll review #11 today. I will rebase once #11 is in.");
  expect(await settle()).toEqual(["I'll review #11 today. Ended with acme/grid#11."]);
});

test("with GitHub down, nothing is resolved", async () => {
  const team = await openTeam();
  const ada = await team.agent("ada");
  await ada.send("AGENT:*", "I'll review #11 today.");
  await settleCommitments(team.system);
  expect((await ada.call("list_commitments")).total).toBe(1);
});
