import { chromium } from "@playwright/test";
import { describe, expect, onTestFinished, test } from "vitest";
import { launchOptions, setUpAdmin } from "../support/browser";
import type { Agent } from "./rig/agent";
import { TERMINALS } from "./rig/drivers";
import { SUMMARY } from "./rig/model";
import { type Team, useTeam } from "./rig/team";
import { BRIEF, HANDOVER, handover, sendMail, timesIn } from "./story";

// Not about the agent's own work, of which a brief would remind it.
const BEFORE = ["Please translate the licence.", "Please then proofread the glossary."];
const AFTER = ["Please look at the flaky checksum test.", "Please then tell me what you found."];
const DONE = { say: "Done." };

const ask = (team: Team, kind: string) => team.rest("/seats/shop/actions", { kind });

async function expectDone(team: Team, kind: string) {
  const latest = async () => (await team.rest("/seats/shop/actions")).actions[0];
  await expect.poll(latest).toMatchObject({ kind, state: "done" });
  await team.atRest("shop");
  return latest();
}

/** The bodies that the text holds, as often as it holds them, in its order. */
const mailIn = (text: string): string[] => text.match(new RegExp([...BEFORE, ...AFTER].join("|"), "g")) ?? [];

async function recover(team: Team, agent: Agent) {
  const browser = await chromium.launch({ ...launchOptions(), env: team.machine.env });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await setUpAdmin(page, team.server());
  await page.goto(`${team.server().url}/seats/shop`);

  const button = { name: "Recover", exact: true };
  await page.getByRole("button", button).first().click();
  const press = () => page.getByRole("dialog").getByRole("button", button).click();
  const [next] = await agent.roused(press, { tool: "ack_recovery", input: { verdict: "recovered" } }, DONE);
  expect(timesIn(next!.text, BRIEF), next!.text.slice(-2000)).toBe(1);
  expect(next!.injected.at(-1)).toContain(HANDOVER);
  await browser.close();
  await expectDone(team, "recover");
}

async function refreshAndCheckpoint(team: Team, agent: Agent) {
  const [refreshed] = await agent.roused(() => ask(team, "refresh"), DONE);
  expect(refreshed!.injected.at(-1)).toMatch(/refresh/i);
  await expectDone(team, "refresh");

  const input = {
    completedWork: "The 5xx row.",
    remainingTasks: "The 429 row.",
    keyContext: "See the table.",
    files: ["retry.ts"],
  };
  const [asked] = await agent.roused(() => ask(team, "checkpoint"), { tool: "save_checkpoint", input }, DONE);
  expect(asked!.injected.at(-1)).toContain("save_checkpoint");
  const { checkpointId } = await expectDone(team, "checkpoint");
  const { checkpoints } = await team.rest("/seats/shop/checkpoints");
  expect(checkpoints[0]).toMatchObject({ ...input, id: checkpointId, origin: "agent" });
}

async function compact(team: Team, agent: Agent) {
  const requests = await agent.roused(
    async () => {
      for (const body of BEFORE) await sendMail(team, "shop", body);
      await ask(team, "compact");
      for (const body of AFTER) await sendMail(team, "shop", body, "high");
    },
    DONE,
    DONE,
  );
  expect(
    requests.map(({ kind, text }) => [kind, mailIn(text)]),
    requests.at(-1)!.injected.join("\n"),
  ).toEqual([
    ["turn", BEFORE],
    ["summary", BEFORE],
    ["turn", AFTER],
  ]);
  expect([SUMMARY, BRIEF].map((mark) => timesIn(requests[2]!.text, mark))).toEqual([1, 1]);
  await expectDone(team, "compact");
  expect((await team.rest("/seats/shop")).unread).toBe(0);
}

describe.each(TERMINALS)("$name", (driver) => {
  const team = useTeam(driver);

  test("Recover in a browser, Refresh, Checkpoint and Compact each reach an idle agent, and no other", async ({
    skip,
  }) => {
    skip(!launchOptions().executablePath, "needs a Chromium outside the home folder");
    const other = await team.open({ cwd: team.checkout("other") });
    const agent = await team.open({ cwd: team.checkout("shop") });
    await Promise.all([other.ask("Hello."), agent.ask("Work on the retries.")]);
    await agent.call("add_message", handover(HANDOVER).input);
    await team.atRest("shop");

    await recover(team, agent);
    await refreshAndCheckpoint(team, agent);
    await compact(team, agent);
    expect(other.requests()).toHaveLength(1);
  });
});
