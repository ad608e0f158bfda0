import { setUpAdmin } from "../support/browser";
import { startGithub, type WorldIssue } from "../support/github";
import { connectMcp } from "../support/mcp";
import { expect, THOROUGH, test } from "./fixtures";

test("an admin connects GitHub with a pasted token, and disconnects it", async ({ page, launch }) => {
  const github = await startGithub();
  try {
    await setUpAdmin(page, await launch({ env: github.env }));
    const card = page.getByRole("region", { name: "GitHub" });
    const connect = async (token: string) => {
      await card.getByLabel("GitHub token").fill(token);
      await card.getByRole("button", { name: "Connect", exact: true }).click();
    };
    await connect("revoked");
    await expect(card.getByRole("alert")).toContainText("GitHub rejected the token");
    await connect(github.token);
    await expect(card).toContainText("as octocat");
    await card.getByRole("button", { name: "Disconnect" }).click();
    await expect(card).toContainText("Public repositories only");
    await expect(card.getByLabel("GitHub token")).toBeEmpty();
  } finally {
    await github.close();
  }
});

test(
  "a checkpoint reaches GitHub once it is read, edited and approved, and a refusal is retried",
  THOROUGH,
  async ({ page, launch }) => {
    const issue: WorldIssue = { number: 12, locked: true };
    const github = await startGithub({ repos: { "acme/shop": { issues: [issue] } } });
    try {
      const server = await launch({ env: { ...github.env, GITHUB_TOKEN: github.token } });
      const added = server.cli([
        "seat",
        "add",
        "totals",
        "--harness",
        "codex",
        "--repo",
        "acme/shop",
        "--json",
      ]);
      await setUpAdmin(page, server);
      await page.goto(`${server.url}/settings/github`);
      await page.getByRole("switch", { name: "Write to GitHub" }).click();
      await expect(page.getByRole("switch", { name: "Write to GitHub" })).toBeChecked();
      await page.goto(server.url);

      const agent = await connectMcp(server.url, JSON.parse((await added).stdout).token);
      await agent.call("claim_lane", { lane: "#12" });
      const checkpoint = {
        completedWork: "Summed in cents",
        remainingTasks: "Round",
        keyContext: "VAT",
        files: [],
      };
      await agent.call("save_checkpoint", checkpoint).finally(agent.close);
      const notice = page.getByRole("status").filter({ hasText: "1 GitHub comment awaits approval: totals" });
      await notice.getByRole("link", { name: "Review" }).click();

      const card = page.getByRole("region", { name: "GitHub comments" });
      const dialog = page.getByRole("dialog");
      await card.getByRole("button", { name: "Review" }).click();
      await expect(dialog).toContainText("Summed in cents");
      await expect(dialog).toContainText("This repository is public");
      await dialog.getByRole("button", { name: "Edit" }).click();
      await dialog.getByLabel("Comment", { exact: true }).fill("Half done, @ada");
      await dialog.getByRole("button", { name: "Save and review" }).click();
      await expect(dialog.locator("pre")).toContainText("Half done");
      const shown = await dialog.locator("pre").textContent();
      expect(github.requests.filter(({ writes }) => writes)).toEqual([]);
      await dialog.getByRole("button", { name: "Approve and post" }).click();

      await expect(card).toContainText("issue is locked");
      issue.locked = false;
      await card.getByRole("button", { name: "Retry" }).click();
      await expect(card).toContainText("Comment: Posted.");
      expect(issue.comments).toEqual([{ author: "octocat", body: shown }]);
    } finally {
      await github.close();
    }
  },
);
