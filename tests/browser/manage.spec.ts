import { expect, open, test } from "./fixtures";

test("memories are read under their authors, and seats are renamed, merged and archived", async ({
  page,
  scene,
}) => {
  const rows = page.getByRole("main").getByRole("listitem");
  await scene.as("docs", "add_memory", {
    prompt: "Which <b>errors</b>?",
    thought: "-",
    response: "Only gateway errors.",
  });
  await open(page, `${scene.server.url}/memory`);
  await page.getByLabel("Search memory").fill("gateway");
  await expect(rows).toHaveText([/docs.*Which <b>errors<\/b>\?.*Note/]);
  await page.getByLabel("Author").selectOption("perf");
  await page.reload();
  await page.getByRole("button", { name: "Clear the filters" }).click();
  await page.getByRole("radio", { name: "Session summaries" }).click();
  await rows.filter({ hasText: "spike" }).click();
  await page.getByRole("link", { name: "Open the transcript" }).click();
  await page.waitForURL("**/archive/*");

  await open(page, `${scene.server.url}/settings/seats`);
  async function choose(seat: string, choice: string) {
    await page.getByRole("button", { name: `Manage ${seat}`, exact: true }).click();
    await page.getByRole("menuitem", { name: choice }).click();
  }
  await choose("docs", "Rename…");
  await page.getByRole("textbox", { name: "Name" }).fill("perf");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText('There is already a seat "perf"');
  await page.getByRole("textbox", { name: "Name" }).fill("manual");
  await page.keyboard.press("Enter");
  await choose("release", "Merge into another seat…");
  await page.getByLabel("The seat that stays").selectOption((await scene.rest("/seats/manual")).id);
  await page.getByRole("button", { name: "Merge", exact: true }).click();
  await expect(rows.filter({ hasText: /^manual/ })).toContainText("2 sessions");

  await page.getByRole("button", { name: "Archive old seats" }).click();
  await page.getByLabel("Silent for more than").selectOption("1");
  await page.getByRole("button", { name: "Archive 1 seat" }).click();
  await page.getByRole("radio", { name: "Archived 1" }).click();
  expect((await scene.rest("/seats")).seats).toHaveLength(10);
  await choose("spike", "Put back on Team");
  await expect(page.getByText("No archived seats")).toBeVisible();
});
