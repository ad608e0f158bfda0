import { join } from "node:path";
import { setUpAdmin } from "../support/browser";
import { appendTo, claudeSession } from "../support/transcripts";
import { expect, open, THOROUGH, test } from "./fixtures";

test(
  "an admin adds a pattern, purges, excludes a folder and sets retention",
  THOROUGH,
  async ({ page, server }) => {
    const write = (folder: string, prompt: string) => {
      const agent = claudeSession({ cwd: join(server.home, folder), now: () => new Date("2025-01-05") });
      return appendTo(
        join(server.home, agent.relativePath),
        agent.prompt(prompt),
        agent.reply("Done.", 9000),
      );
    };
    await server.cli(["import", write("acme", "Fix the invoices"), write("grid", "Log in with marzipan-41")]);
    await setUpAdmin(page, server);
    await open(page, `${server.url}/settings/privacy`);
    const dialog = page.getByRole("dialog");

    await page.getByLabel("Your patterns").fill("x*");
    await expect(page.getByText("matches the empty string")).toBeVisible();
    await page.getByLabel("Your patterns").fill("ACME-\\d{6}");
    await page.getByLabel("Try it").fill("Bill ACME-123456 today");
    await expect(page.getByLabel("As it would be stored")).toHaveValue("Bill [REDACTED] today");
    await page.getByRole("button", { name: "Save patterns" }).click();
    await expect(page.getByText("Saved, and in force")).toBeVisible();
    // The command is another process, and the server holds the database open meanwhile.
    await server.cli(["import", write("grid", "Refund ACME-654321 with plover-77")]);
    const unconfirmed = await server.cli(["purge", "--string", "plover-77"]);
    expect(unconfirmed).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("Refund [REDACTED] with plover-77"),
    });
    const confirmed = await server.cli(["purge", "--string", "plover-77", "--yes"]);
    expect(confirmed).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Refund [REDACTED] with [REDACTED]"),
    });

    await page.getByLabel("A leaked string").fill("marzipan-41");
    await page.keyboard.press("Enter");
    await expect(dialog).toContainText("Log in with marzipan-41");
    await dialog.getByRole("button", { name: "Purge for good" }).click();
    await expect(page.getByText("The string is purged.")).toBeVisible();

    await page.getByLabel("A folder to exclude").fill("~/acme");
    await page.getByRole("button", { name: "Exclude", exact: true }).click();
    await page.getByRole("button", { name: "Purge 1 session" }).click();
    await expect(dialog).toContainText("Fix the invoices");
    await dialog.getByRole("button", { name: "Purge for good" }).click();
    await expect(page.getByText("Nothing from here is archived.")).toBeVisible();

    await page.getByLabel("Days to keep a session").fill("30");
    await page.keyboard.press("Enter");
    await expect(dialog).toContainText("2 of 2 sessions would be purged");
    await dialog.getByRole("button", { name: "Cancel" }).click();

    await open(page, `${server.url}/archive`);
    await page.getByRole("link", { name: /Log in with \[REDACTED\]/ }).click();
    await page.getByRole("button", { name: "Purge session" }).click();
    await dialog.getByRole("button", { name: "Purge for good" }).click();
    await expect(page).toHaveURL(/\/archive$/);
    await expect(page.getByText("Log in with")).toHaveCount(0);
  },
);
