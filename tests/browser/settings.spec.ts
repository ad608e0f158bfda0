import { setUpAdmin } from "../support/browser";
import { expect, THOROUGH, test } from "./fixtures";

test("an invited person joins, sees only their account, and is out once removed", async ({
  page,
  browser,
  server,
}) => {
  await setUpAdmin(page, server);
  await page.goto(`${server.url}/settings/people`);
  await page.getByLabel("Role of ada").selectOption("viewer");
  await expect(page.getByText("ada is the only admin who can sign in.")).toBeVisible();

  await page.getByRole("button", { name: "Invite a person" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill("bo");
  await dialog.getByLabel("Role").selectOption("operator");
  await dialog.getByRole("button", { name: "Invite" }).click();
  const link = await dialog.getByText("/join?token=").innerText();
  await dialog.getByRole("button", { name: "Done" }).click();

  const bo = await browser.newPage();
  await bo.goto(link);
  await bo.getByLabel("Password").fill("bo's own password");
  await bo.getByRole("button", { name: "Join" }).click();
  await bo.waitForURL(`${server.url}/`);
  await bo.goto(`${server.url}/settings/people`);
  await expect(bo).toHaveURL(`${server.url}/settings/account`);
  await expect(bo.getByRole("navigation", { name: "Settings" }).getByRole("link")).toHaveText([
    "Alerts",
    "Wakes",
    "Machines",
    "Account",
  ]);

  await page.getByRole("button", { name: "Remove bo" }).click();
  await dialog.getByRole("button", { name: "Remove" }).click();
  await expect(page.getByLabel("Role of bo")).toHaveCount(0);
  await bo.reload();
  await expect(bo).toHaveURL(/\/sign-in/);
  await bo.goto(link);
  await expect(bo.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
  await bo.close();
});

test(
  "a token is shown once, is audited when denied, and loses its open stream when revoked",
  THOROUGH,
  async ({ page, server }) => {
    await setUpAdmin(page, server);
    await page.goto(`${server.url}/settings/tokens`);
    await expect(page.getByRole("button", { name: "Revoke command line" })).toBeVisible();
    await page.getByRole("button", { name: "New token" }).click();
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Label").fill("nightly");
    await dialog.getByRole("button", { name: "Create token" }).click();
    const token = await dialog.getByText(/^wb_/).innerText();
    await dialog.getByRole("button", { name: "Done" }).click();
    await expect(page.getByText(token)).toHaveCount(0);

    const get = (path: string) =>
      fetch(`${server.url}/api/v1${path}`, { headers: { authorization: `Bearer ${token}` } });
    expect((await get("/people")).status).toBe(403);
    const stream = await get("/changes");
    await page.getByRole("button", { name: "Revoke nightly" }).click();
    await dialog.getByRole("button", { name: "Revoke token" }).click();
    expect(await stream.text()).toContain("event: ready");
    expect((await get("/me")).status).toBe(401);

    await page.getByRole("link", { name: "Audit log" }).click();
    await expect(page.getByText("token.revoke")).toBeVisible();
    await page.getByRole("radio", { name: "Denied" }).click();
    await expect(
      page.getByText("person.list needs the admin role; nightly has the viewer role."),
    ).toBeVisible();
    await expect(page.getByText("token.revoke")).toHaveCount(0);
  },
);
