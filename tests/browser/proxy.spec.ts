import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setUpAdmin, submitSignIn } from "../support/browser";
import { inspect } from "../support/inspect";
import { NGINX, startNginx } from "../support/nginx";
import { freePort } from "../support/ports";
import { startRemote } from "../support/remote";
import { appendTo, claudeSession } from "../support/transcripts";
import { expect, open, test } from "./fixtures";

test.use({ ignoreHTTPSErrors: true });

const cleanups: (() => Promise<void>)[] = [];
test.afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

test("behind nginx, people sign in, a machine enrols, and its work appears live", async ({
  page,
  context,
  launch,
}) => {
  test.skip(!NGINX, "nginx is not installed");
  const port = await freePort();
  const server = await launch({
    env: { WATCHBILL_PUBLIC_URL: `https://localhost:${port}`, WATCHBILL_TRUST_PROXY: "1" },
  });
  const { url, certificate, stop } = await startNginx(port, server.url);
  cleanups.push(stop);

  expect(server.setupLink).toContain(`${url}/setup?`);
  await setUpAdmin(page, server);
  await page.getByRole("button", { name: "Account: ada" }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await page.waitForURL(`${url}/sign-in`);
  await page.goto(`${url}/settings/machines`);
  await submitSignIn(page);
  await expect(page).toHaveURL(`${url}/settings/machines`);
  const cookie = (await context.cookies()).find(({ name }) => name.includes("session"));
  expect(cookie).toMatchObject({ secure: true, httpOnly: true });

  await expect(page.getByText("No other machine reports here yet")).toBeVisible();
  await page.getByRole("button", { name: "Add a machine" }).click();
  await page.getByLabel("Name").fill("build-box");
  await page.getByRole("button", { name: "Make a code" }).click();
  const command = await page
    .getByRole("dialog", { name: "Run this on build-box" })
    .locator("pre")
    .innerText();
  const [, address, code] = /^watchbill collect --server (\S+) --code (\S+)$/.exec(command)!;
  expect(address).toBe(url);

  await open(page, url);
  await expect(startRemote(server, { url, code })).rejects.toThrow("NODE_EXTRA_CA_CERTS");
  const remote = await startRemote(server, { url, code, env: { NODE_EXTRA_CA_CERTS: certificate } });
  cleanups.push(remote.stop);

  // Team fetches itself again only every 30 seconds, which is longer than this waits.
  const cwd = join(remote.home, "harbour");
  mkdirSync(cwd);
  const session = claudeSession({ cwd });
  const file = appendTo(join(remote.watch[0]!, session.relativePath), session.prompt("Sound the channel"));
  const seat = page.getByRole("row").filter({ hasText: "harbour" });
  await expect(seat).toContainText("Working");
  // More than nginx takes by default.
  const soundings = Array.from({ length: 120_000 }, (_, n) => `fathom ${n}`).join("\n");
  appendTo(file, session.command("sound", { output: soundings }), session.reply("It is deep enough.", 9000));
  await expect(seat).toContainText("Idle");

  const payload = {
    hook_event_name: "UserPromptSubmit",
    session_id: session.sessionId,
    transcript_path: file,
    cwd,
    prompt: "On",
  };
  await expect(async () => {
    await remote.cli(["hook", "claude-code"], JSON.stringify(payload));
    await expect(seat).toContainText("Working", { timeout: 3000 });
  }).toPass();

  await open(page, `${url}/settings/machines`);
  const machine = page.getByRole("listitem", { name: "build-box" });
  await expect(machine).toContainText("Reporting");
  await expect(machine.getByRole("link", { name: /harbour/ })).toBeVisible();
  if (!process.env.WATCHBILL_TEST_QUICK) await inspect(page, "machines with a collector");
  await machine.getByRole("button", { name: "Remove build-box" }).click();
  await page.getByRole("button", { name: "Remove machine" }).click();
  await expect(machine).toHaveCount(0);
  expect(await remote.ended()).toMatchObject({ code: 1, stderr: expect.stringContaining("revoked") });
});
