import { ADMIN, addPerson, setUpAdmin, signIn, submitSignIn } from "../support/browser";
import { expect, open, THOROUGH, test } from "./fixtures";
import { startGithubOauth } from "./github-oauth";

test("the printed link creates the admin once, who then signs out and in", async ({ page, server }) => {
  await page.goto(server.url);
  await expect(page.getByRole("heading", { name: "Open the link in your terminal" })).toBeVisible();
  await page.goto(`${server.url}/setup?token=guess`);
  await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();

  await setUpAdmin(page, server);
  await expect(page.getByRole("heading", { name: "Welcome, ada" })).toBeVisible();
  await page.getByRole("button", { name: "Account: ada" }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page.getByRole("button", { name: "Sign in", exact: true })).toBeVisible();

  await page.goto(server.setupLink!);
  await expect(page).toHaveURL(`${server.url}/sign-in`);
  await page.goto(`${server.url}/settings/tokens`);
  await submitSignIn(page);
  await expect(page).toHaveURL(`${server.url}/settings/tokens`);
});

test(
  "wrong passwords are throttled, and reset-password lets the admin back in",
  THOROUGH,
  async ({ page, server }) => {
    await addPerson(server, ADMIN.name, "admin");
    await page.goto(`${server.url}/sign-in`);
    for (let n = 0; n < 5; n++) {
      await submitSignIn(page, { ...ADMIN, password: `wrong ${n}` });
      await expect(page.getByText("The name or the password is wrong.")).toBeVisible();
    }
    await submitSignIn(page);
    await expect(page.getByText("Too many wrong passwords. Try again in 10 minutes.")).toBeVisible();

    await page.goto(JSON.parse((await server.cli(["reset-password", "--json"])).stdout).link);
    await page.getByLabel("Password").fill("a newer password");
    await page.getByRole("button", { name: "Save password" }).click();
    await expect(page.getByRole("button", { name: "Account: ada" })).toBeVisible();
  },
);

test(
  "changing the password keeps this browser signed in, and no other",
  THOROUGH,
  async ({ page, browser, server }) => {
    await setUpAdmin(page, server);
    const other = await browser.newPage();
    await signIn(other, server);

    await page.goto(`${server.url}/settings/account`);
    await page.getByLabel("Current password").fill(ADMIN.password);
    await page.getByLabel("New password").fill("a newer password");
    await page.getByRole("button", { name: "Change password" }).click();
    await expect(page.getByText("Your password is changed.")).toBeVisible();
    await expect(page.getByText("Live", { exact: true })).toBeVisible();
    await expect(other).toHaveURL(/\/sign-in/);
    await other.close();
  },
);

test("an open page is drawn anew for a new role", THOROUGH, async ({ page, server }) => {
  await addPerson(server, ADMIN.name, "admin");
  await signIn(page, server, await addPerson(server, "bo", "admin"));
  await open(page, `${server.url}/settings/audit`);
  await expect(page.getByText("person.invite").first()).toBeVisible();
  const token = (await server.cli(["token", "create", "--role", "admin"])).stdout.trim();
  const request = { headers: { authorization: `Bearer ${token}` }, data: { role: "viewer" } };
  await page.request.patch(`${server.url}/api/v1/people/bo`, request);
  await expect(page).toHaveURL(`${server.url}/settings/account`);
});

test("GitHub signs in the invited and nobody else", THOROUGH, async ({ page, launch }) => {
  const github = await startGithubOauth();
  // The AUTH_URL of some other app in the developer's shell must not move the redirects.
  const server = await launch({ env: { ...github.env, AUTH_URL: github.env.GITHUB_API_URL } });
  await setUpAdmin(page, server);
  await page.goto(`${server.url}/settings/people`);
  await expect(page.getByLabel("Role of ada")).toBeVisible();
  await page.getByRole("button", { name: "Invite a person" }).click();
  await page.getByLabel("Name").fill("bo");
  await page.getByLabel("GitHub login").fill("octocat");
  await page.getByRole("button", { name: "Invite", exact: true }).click();
  await expect(page.getByText("GitHub @octocat")).toBeVisible();

  await page.goto("about:blank");
  await page.context().clearCookies();
  await page.goto(`${server.url}/sign-in`);
  github.state.account = { id: 1, login: "stranger" };
  await page.getByRole("button", { name: "Sign in with GitHub" }).click();
  await expect(page.getByText("That GitHub account has not been invited.")).toBeVisible();
  github.state.account = { id: 2, login: "Octocat" };
  await page.getByRole("button", { name: "Sign in with GitHub" }).click();
  await expect(page.getByRole("button", { name: "Account: bo" })).toBeVisible();
});
