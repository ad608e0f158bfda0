import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setUpAdmin } from "../support/browser";
import { connectMcp } from "../support/mcp";
import { makeCheckout } from "../support/scene";
import { appendTo, claudeSession } from "../support/transcripts";
import { expect, open, test } from "./fixtures";

const RECORDED = join(import.meta.dirname, "../fixtures/transcripts");

test("from an empty home to a recovery, a delegation and an archived transcript", async ({
  page,
  server,
}) => {
  const row = (name: string) =>
    page.getByRole("row").filter({ has: page.getByRole("link", { name, exact: true }) });
  const dialog = page.getByRole("dialog");
  const checkout = makeCheckout(join(server.home, "work", "uploads"), "retry-uploads");
  const session = claudeSession({ cwd: checkout, branch: "retry-uploads" });
  const transcript = join(server.home, ".claude", session.relativePath);

  await test.step("the admin is set up, and nothing is read until a folder is watched", async () => {
    for (const [harness, folder] of Object.entries({
      "claude-code": ".claude/projects/recorded",
      codex: ".codex/sessions",
    })) {
      cpSync(join(RECORDED, harness), join(server.home, folder), { recursive: true });
    }
    const work = [1, 2, 3, 4, 5].map(() => session.command("npm test -- uploads retry", { tokens: 30_000 }));
    appendTo(
      transcript,
      session.start(),
      session.prompt("Retry failed uploads with back-off."),
      ...work,
      session.edit(join(checkout, "src/retry.ts")),
      session.reply("Uploads now retry twice.", 40_000),
    );
    await setUpAdmin(page, server);
    await expect(page.getByRole("button", { name: "Watch Codex" })).toBeVisible();
    expect(JSON.parse((await server.cli(["status", "--json"])).stdout).seats).toEqual([]);
    await page.getByRole("button", { name: "Watch all" }).click();
    await expect(page.getByText("Watching", { exact: true })).toHaveCount(2);
    await open(page, server.url);
    await expect(row("uploads")).toContainText("Green");
    await page.getByRole("button", { name: /^Show \d+ seats? offline/ }).click();
    await expect(page.getByRole("row").filter({ hasText: "Codex" }).first()).toBeVisible();
  });

  await test.step("the level follows the file as it grows", async () => {
    appendTo(
      transcript,
      session.prompt("Now make the uploads' back-off random."),
      session.command("npm test -- uploads retry", { tokens: 140_000 }),
    );
    await expect(row("uploads")).toContainText("Yellow");
    await expect(row("uploads")).toContainText("84% of 167k");
    await expect(row("uploads")).toContainText("Working");
  });

  const addSeat = async (...args: string[]) => {
    const { token } = JSON.parse((await server.cli(["seat", "add", ...args, "--json"])).stdout);
    return connectMcp(server.url, token);
  };
  const uploads = await addSeat("uploads", "--harness", "claude-code", "--dir", checkout);
  const reviewer = await addSeat("reviewer", "--harness", "codex", "--repo", "acme/grid");

  await test.step("mail sent over MCP shows on the roster", async () => {
    await expect(row("uploads")).toContainText("0 unread");
    await reviewer.call("add_message", {
      to: "@uploads",
      subject: "Cap the delay",
      body: "Please cap the back-off at 30 seconds.",
    });
    await expect(row("uploads")).toContainText("1 unread");
  });

  await test.step("Recover shows the ledger, and follows the brief to the agent", async () => {
    await row("uploads").getByRole("button", { name: "Recover" }).click();
    await dialog.getByRole("button", { name: "Recover" }).click();
    await expect(dialog.getByRole("list", { name: "Checks" }).locator("> li")).toHaveCount(7);
    await expect(dialog.getByRole("status")).toContainText("Queued");

    const { id, brief, ledger } = await uploads.call("recover_context");
    expect(brief).toContain("cap the back-off at 30 seconds");
    expect(brief).toContain("Now make the uploads' back-off random.");
    await expect(dialog.getByRole("status")).toContainText("Delivered");
    await dialog.getByRole("radio", { name: "Ledger text" }).click();
    await expect(dialog.locator("pre")).toHaveText(ledger);

    await uploads.call("ack_recovery", { id });
    await expect(dialog.getByRole("status")).toContainText("uploads acknowledged the brief.");
    await page.keyboard.press("Escape");
    await expect(row("uploads")).toContainText("acknowledged");
  });

  await test.step("Delegate checkpoint refuses a gap, then follows the task to its receiver", async () => {
    await row("uploads").getByRole("button", { name: "Delegate checkpoint" }).click();
    await expect(dialog.getByLabel("Completed work")).toHaveValue(/Uploads now retry twice/);
    await expect(dialog.getByLabel("File list")).toHaveValue("src/retry.ts");
    await dialog.getByLabel("Send to").selectOption("reviewer");
    await dialog.getByLabel("Remaining tasks").fill(" ");
    await dialog.getByRole("button", { name: "Send checkpoint" }).click();
    await expect(dialog.getByText("Say what is left to do.")).toBeVisible();
    expect((await reviewer.call("list_messages")).messages).toEqual([]);

    await dialog.getByLabel("Remaining tasks").fill("Add jitter, and cap the delay.");
    await dialog.getByRole("button", { name: "Send checkpoint" }).click();
    await expect(dialog.getByRole("status")).toContainText("Queued");
    const [{ messageId }] = (await reviewer.call("list_messages")).messages;
    expect((await reviewer.call("get_message", { messageId })).body).toMatch(
      /retry twice[\s\S]*Add jitter[\s\S]*src\/retry\.ts/,
    );
    await expect(dialog.getByRole("status")).toContainText("Delivered");
    await reviewer.call("transition_task", { taskId: messageId, newState: "Working" });
    await expect(dialog.getByRole("status")).toContainText("reviewer accepted the work.");
    await page.keyboard.press("Escape");
  });

  await test.step("the transcript follows its file, and outlives it", async () => {
    await row("uploads").getByRole("link", { name: "uploads", exact: true }).click();
    await page.getByRole("link", { name: "Open transcript" }).click();
    const said = page.getByRole("region", { name: "Transcript" });
    await expect(said.getByText("Uploads now retry twice.")).toBeVisible();
    appendTo(transcript, session.compaction(160_000), session.reply("The jitter is in.", 25_000));
    await expect(said.getByText("The jitter is in.")).toBeVisible();

    rmSync(transcript);
    await expect(page.getByText("The source file has been deleted.")).toBeVisible();
    await page.reload();
    await expect(page.getByText("Compacted automatically at 160k tokens")).toBeVisible();
    await expect(said.getByText("src/retry.ts")).toHaveCount(0);
    await said.getByText("6 tool calls").click();
    await expect(said.getByText("src/retry.ts")).toBeVisible();
  });

  await Promise.all([uploads.close(), reviewer.close()]);
});
