import { setUpAdmin } from "../support/browser";
import { memoryRow } from "../support/neo";
import { claudeSession } from "../support/transcripts";
import { expect, open, THOROUGH, test } from "./fixtures";

test(
  "files are chosen by keyboard or dropped on the Archive page, and each gets its result",
  THOROUGH,
  async ({ page, server }) => {
    await setUpAdmin(page, server);
    await open(page, `${server.url}/archive`);
    const choosing = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Import files" }).press("Enter");
    const file = (name: string, text: string) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    });
    await (await choosing).setFiles([
      file("notes.txt", "Dear diary\n"),
      file("memory-backup.jsonl", JSON.stringify(memoryRow("m1", "opus", "One."))),
    ]);
    const tray = page.getByRole("region", { name: "Imported files" });
    await expect(tray).toContainText("This file is not a transcript");
    await expect(tray).toContainText("Neo backup: 1 seat, 1 memory.");

    const dataTransfer = await page.evaluateHandle((text) => {
      const held = new DataTransfer();
      held.items.add(new File([text], "chat.jsonl"));
      return held;
    }, claudeSession().prompt("Mend the gangway"));
    await page.dispatchEvent("main", "dragenter", { dataTransfer });
    await expect(page.getByText("Drop to import")).toBeVisible();
    await page.dispatchEvent("main", "drop", { dataTransfer });
    await expect(tray).toContainText("Read 2 files, skipped 1");
    await tray.getByRole("link", { name: "Open session" }).click();
    await page.waitForURL("**/archive/*");
    await expect(page.getByText("Mend the gangway").first()).toBeVisible();
  },
);
