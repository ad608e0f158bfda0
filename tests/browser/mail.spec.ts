import { setUpAdmin } from "../support/browser";
import { inspect } from "../support/inspect";
import { connectMcp } from "../support/mcp";
import { expect, test } from "./fixtures";

test("a person reads, answers, hands out work and retracts, while the page stays live", async ({
  page,
  launch,
}) => {
  const server = await launch();
  await setUpAdmin(page, server);
  const added = await page.request.post(`${server.url}/api/v1/seats`, {
    headers: { origin: server.url },
    data: { name: "bo", harness: "codex" },
  });
  const bo = await connectMcp(server.url, (await added.json()).token);
  const threads = page.getByRole("region", { name: "Threads" });
  const thread = page.getByRole("region", { name: "Thread", exact: true });
  const nav = page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: /^Mail/ });

  await nav.click();
  await expect(threads).toContainText("No mail yet");
  await expect(page.getByText("Live", { exact: true })).toBeVisible();
  const ask = { to: "@ada", subject: "Drop the table?", body: "I will wait for your answer.", task: {} };
  const { messageId } = await bo.call("add_message", ask);
  await expect(nav).toHaveText("Mail1 unread");

  await test.step("opening my own mail reads it, and a draft outlives what arrives", async () => {
    await threads.getByRole("link").click();
    await expect(thread).toContainText(/Promise, detected.*Read by ada/);
    await expect(nav).toHaveText("Mail");
    await page.getByLabel("Your reply").fill("Yes, after the backup.");
    await bo.call("add_message", {
      to: "@ada",
      subject: "Re: Drop",
      body: "It is empty.",
      inReplyTo: messageId,
    });
    await expect(thread).toContainText("It is empty.");
    await thread.getByRole("button", { name: "Accept" }).click();
    await expect(threads).toContainText("Working");
    await page.getByLabel("Your reply").press("Control+Enter");
    await expect(thread.getByRole("article").last()).toContainText(/Yes, after the backup.*Unseen by bo/);
    await expect(page.getByLabel("Your reply")).toHaveValue("");
    await bo.call("list_messages");
    await expect(thread).toContainText("Listed to bo");
  });

  await test.step("archiving, with the filters in the address", async () => {
    await thread.getByRole("button", { name: "Archive" }).click();
    await page.getByLabel("Whose mail").selectOption("Mine");
    await expect(threads).toContainText("The inbox is empty");
    await threads.getByRole("radio", { name: "Archived" }).click();
    await page.reload();
    await expect(threads).toContainText("Drop the table?");
  });

  await test.step("on a phone, a task for Codex carries its file's path until it is retracted", async () => {
    await page.setViewportSize({ width: 375, height: 700 });
    await page.getByRole("link", { name: "Threads" }).click();
    await page.getByRole("button", { name: "New message" }).click();
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("To", { exact: true }).selectOption("bo");
    await expect(dialog).toContainText("Wake off");
    await dialog.getByLabel("Subject").fill("Port the parser");
    await dialog.getByLabel("Message", { exact: true }).fill("Start with the lexer.");
    await dialog.getByLabel("As a task").check();
    await dialog.getByRole("button", { name: "Send" }).click();
    await expect(thread).toContainText(/Not started.*Assigned to bo.*work[\\/][0-9a-f-]{36}\.md/);
    await inspect(page, "a thread");

    await thread.getByRole("button", { name: "Retract" }).click();
    await dialog.getByRole("button", { name: "Retract" }).click();
    await expect(thread).toContainText(/Retracted by its sender.*Cancelled/);
    await expect(thread).not.toContainText(/lexer|\.md/);
  });
  await bo.close();
});
