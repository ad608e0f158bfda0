import { addPerson, setUpAdmin, signIn } from "../support/browser";
import { startGithub, type WorldPull } from "../support/github";
import { delivery } from "../support/github/webhook";
import { connectMcp } from "../support/mcp";
import { expect, open, test } from "./fixtures";

test("Work shows a lane, follows a webhook, draws the graph and hands out an issue; a viewer only looks", async ({
  page,
  launch,
}) => {
  const pull: WorldPull = {
    number: 20,
    title: "Retry uploads",
    closes: ["#1"],
    checks: [{ name: "e2e shard 3", conclusion: "failure" }],
  };
  const issues = [
    { number: 1, title: "Uploads get lost" },
    { number: 2, title: "<b>Round totals</b>", labels: ["P1"] },
    { number: 3, title: "Print receipts", blockedBy: ["#2"] },
  ];
  const github = await startGithub({ repos: { "acme/shop": { issues, pulls: [pull] } } });
  const faults: string[] = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  try {
    const server = await launch({ env: { ...github.env, GITHUB_TOKEN: github.token } });
    const added = server.cli([
      "seat",
      "add",
      "uploads",
      "--harness",
      "codex",
      "--repo",
      "acme/shop",
      "--json",
    ]);
    await setUpAdmin(page, server);
    const agent = await connectMcp(server.url, JSON.parse((await added).stdout).token);
    await agent.call("claim_lane", { lane: "#1" });
    const commitments = [{ kind: "promise", text: "Cap the back-off", ref: "#20" }];
    await agent
      .call("add_message", { to: "@ada", subject: "Plan", body: "Soon.", commitments })
      .finally(agent.close);
    const viewer = addPerson(server, "vic", "viewer");

    await page.goto(`${server.url}/settings/github`);
    const dialog = page.getByRole("dialog");
    await page.getByRole("button", { name: "Make a secret" }).click();
    const secret = (await dialog.locator("pre").textContent())!;
    await dialog.getByRole("button", { name: "Done" }).click();
    const deliver = (event: string) =>
      fetch(`${server.url}/api/v1/github/webhook/events`, {
        method: "POST",
        ...delivery(secret, event, { repository: { full_name: "acme/shop" } }, { form: true }),
      });
    await deliver("ping");
    await expect(page.getByRole("region", { name: "Webhooks" })).toContainText("ping from acme/shop");

    await open(page, `${server.url}/work?state=failing`);
    const row = page.getByRole("row").filter({ hasText: "Uploads get lost" });
    await expect(row).toContainText("e2e shard 3", { timeout: 15_000 });
    await page.getByRole("button", { name: /^All/ }).click();
    await expect(page).toHaveURL(/\/work$/);
    await row.getByRole("button", { name: /1 commitment/ }).click();
    await expect(page.getByRole("list", { name: "Commitments" })).toContainText("Cap the back-off");
    pull.checks = [{ name: "e2e shard 3", conclusion: "success" }];
    await deliver("check_run");
    await expect(row).toContainText("Passing");

    await page.getByRole("link", { name: "Graph" }).click();
    await page
      .getByRole("region", { name: /^Graph/ })
      .getByRole("link", { name: "uploads", exact: true })
      .focus();
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    await expect(page.getByRole("link", { name: /^#20 Retry uploads/ })).toBeFocused();
    await page.getByText("The graph as text").click();
    await expect(page.getByRole("list", { name: "The graph as text" })).toContainText(
      "uploads is on issue acme/shop#1",
    );

    await page.getByRole("link", { name: "Next work" }).click();
    await expect(page.getByRole("list", { name: "Ready issues" })).toContainText(
      "<b>Round totals</b> acme/shop#2Labelled P1 · Unblocks #3",
    );
    await page.getByRole("button", { name: "Hand to…" }).click();
    await dialog.getByRole("button", { name: "Send the task" }).click();
    await expect(dialog).toContainText("Sent to uploads");
    await dialog.getByRole("button", { name: "Done" }).click();
    await page.getByRole("button", { name: /^Claimed/ }).click();
    await expect(page.getByRole("list", { name: "Claimed issues" })).toContainText("Handed to uploads");
    expect(faults).toEqual([]);

    issues.push({ number: 4, title: "Fresh" });
    await deliver("issues");
    await page.goto("about:blank");
    await page.context().clearCookies();
    await signIn(page, server, await viewer);
    await open(page, `${server.url}/work`);
    await row.getByRole("button", { name: /1 commitment/ }).click();
    await expect(page.getByRole("list", { name: "Commitments" })).toContainText(
      "Its text needs the reader role",
    );
    await page.getByRole("link", { name: "Next work" }).click();
    await expect(page.getByRole("list", { name: "Ready issues" })).toContainText("Fresh");
    await expect(page.getByRole("button", { name: "Hand to…" })).toHaveCount(0);
  } finally {
    await github.close();
  }
});
