import type { Page } from "@playwright/test";
import { findChromium } from "../../scripts/launch/chromium.mjs";
import type { TestServer } from "./server";

export const ADMIN = { name: "ada", password: "correct horse battery" };

export function launchOptions() {
  return {
    executablePath: findChromium(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  };
}

/** Opens the printed link and creates the admin, which leaves the page signed in, on /welcome. */
export async function setUpAdmin(page: Page, server: TestServer) {
  await page.goto(server.setupLink!);
  await page.getByLabel("Name").fill(ADMIN.name);
  await page.getByLabel("Password", { exact: true }).fill(ADMIN.password);
  await page.getByRole("button", { name: "Create admin" }).click();
  await page.waitForURL("**/welcome");
}

/** Fills in and sends the sign-in form that the page shows. */
export async function submitSignIn(page: Page, person = ADMIN) {
  await page.getByLabel("Name").fill(person.name);
  await page.getByLabel("Password", { exact: true }).fill(person.password);
  const answered = page.waitForResponse("**/api/auth/callback/password*");
  await page.getByRole("button", { name: "Sign in", exact: true }).click();
  await answered;
}

export async function signIn(page: Page, server: TestServer, person = ADMIN) {
  await page.goto(`${server.url}/sign-in`);
  await submitSignIn(page, person);
  await page.waitForURL(`${server.url}/`);
  // Team comes drawn from the server, and answers only once its scripts run.
  await page.getByText("Live", { exact: true }).waitFor();
}

/** Adds a person over REST, as the CLI's admin token, and returns what `signIn` needs. */
export async function addPerson(server: TestServer, name: string, role: string) {
  const token = (await server.cli(["token", "create", "--role", "admin"])).stdout.trim();
  const post = async (path: string, body: object) => {
    const response = await fetch(`${server.url}/api/v1${path}`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  };
  const { link } = await post("/people", { name, role });
  await post("/join", { token: link.path.split("=")[1], password: ADMIN.password });
  return { name, password: ADMIN.password };
}
