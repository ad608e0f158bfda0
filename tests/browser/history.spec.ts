import { addPerson, signIn } from "../support/browser";
import { expect, open, test } from "./fixtures";

test.use({ timezoneId: "Asia/Kathmandu" });

test("a seat's forecast and fillers, Trends, and Catch up for an admin and a viewer", async ({
  page,
  scene,
}) => {
  const { server, rest } = scene;
  const card = (name: string) => page.getByRole("region", { name, exact: true });
  const row = (name: string) => page.getByRole("listitem", { name, exact: true });

  await test.step("the seat's page has the forecast, and a large result leads into the archive", async () => {
    await open(page, `${server.url}/seats/uploads`);
    await expect(card("Context over time").getByText(/^Compacts (in|within) .* turns?/)).toBeVisible();
    await page.getByRole("list", { name: "Largest tool results" }).getByRole("link").first().click();
    await page.waitForURL(/\/archive\/.+\?at=\d+/);
  });

  await test.step("Trends goes by the browser's zone, and its table has the exact figures", async () => {
    await open(page, `${server.url}/trends`);
    await expect(page.getByText(/Days are those of Asia\/Kath?mandu/)).toBeVisible();
    await expect(card("Tokens by seat").getByRole("application")).toBeVisible();
    await card("Tokens by seat").getByRole("radio", { name: "Table" }).click();
    await page.getByRole("combobox", { name: "Seat" }).selectOption("uploads");
    await page.reload();
    const { total } = await rest("/trends?seat=uploads&timeZone=Asia/Kathmandu");
    await expect(card("Tokens by seat").getByRole("row")).toHaveCount(2);
    await expect(card("Tokens by seat").getByRole("cell").first()).toHaveText(
      total.tokens.input.toLocaleString("en-US"),
    );
  });

  await test.step("Catch up leads with the trouble, and the keyboard reaches a mark's thing", async () => {
    await open(page, `${server.url}/catch-up`);
    await expect(card("Summary").getByRole("listitem").first()).toContainText("uploads turned red.");
    await row("uploads").locator("[data-mark]").last().focus();
    await page.keyboard.press("ArrowDown");
    await expect(page.locator("[data-mark]:focus")).toHaveCount(1);
    await expect(row("uploads").locator(":focus")).toHaveCount(0);
    await row("perf")
      .getByRole("button", { name: /^List the/ })
      .press("Enter");
    await row("perf")
      .getByRole("list")
      .getByRole("link", { name: /^Test wake/ })
      .first()
      .press("Enter");
    await expect(page.locator('main [aria-current="true"]')).toContainText("Test wake");
  });

  await test.step("a reload keeps the news, until it is marked as seen", async () => {
    await open(page, `${server.url}/catch-up`);
    await row("reviewer")
      .getByRole("button", { name: /^List the/ })
      .click();
    await expect(row("reviewer")).toContainText("Wrote to uploads: Changes needed on #412");
    await page.getByRole("button", { name: "Mark as seen" }).click();
    await expect(page.getByText("You last looked just now")).toBeVisible();
    await expect(page.getByText("uploads turned red.")).toHaveCount(0);
  });

  await test.step("a viewer on a phone has a period of their own, and no agent's words", async () => {
    await page.context().clearCookies();
    await page.setViewportSize({ width: 390, height: 800 });
    await signIn(page, server, await addPerson(server, "vic", "viewer"));
    await page.goto(`${server.url}/catch-up`);
    await row("reviewer")
      .getByRole("button", { name: /^List the/ })
      .click();
    await expect(row("reviewer")).toContainText("Wrote to uploads");
    expect(await page.content()).not.toContain("Changes needed");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
