import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { ADMIN, setUpAdmin } from "../support/browser";
import { startDemo } from "../support/demo";
import { inspect, watchConsole } from "../support/inspect";
import { expect, open, test } from "./fixtures";

const PAGES = readdirSync("app/(app)", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith("page.tsx"))
  .map((file) => `/${dirname(file)}`.replace("/.", "/"))
  .filter((path) => path !== "/settings")
  .sort();
/** The demo watches nothing but its own folders, so these are seen on a real server. */
const isForSetUp = (path: string) =>
  /^\/(settings|welcome)/.test(path) && !/(seats|wakes|audit|alerts)$/.test(path);

test("every page of the demo is accessible, fits a phone and keeps the console clean", async ({ page }) => {
  test.slow();
  const demo = await startDemo();
  try {
    const complaints = watchConsole(page);
    const [session] = (await demo.rest("/sessions?compacted=true")).sessions;
    const [compaction] = (await demo.rest(`/sessions/${session.id}/compactions`)).compactions;
    const [memory] = (await demo.rest("/memories")).memories;
    const address = (path: string) =>
      path
        .replace("[name]", "tern")
        .replace("[id]", path.startsWith("/archive") ? session.id : memory.id)
        .replace("[index]", compaction.index)
        .replace(/^\/search$/, "/search?q=test");

    await open(page, demo.url);
    for (const path of [...PAGES.filter((path) => !isForSetUp(path)), "/?layout=cards&group=repo"]) {
      await open(page, demo.url + address(path));
      await inspect(page, path);
    }

    await open(page, `${demo.url}/seats/tern`);
    for (const name of ["Recover", "Delegate checkpoint", "Seat settings", "More actions: tern"]) {
      await page.getByRole("button", { name, exact: true }).click();
      await expect(page.getByRole("dialog").or(page.getByRole("menu"))).toBeVisible();
      await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
      await inspect(page, name);
      await page.keyboard.press("Escape");
    }
    for (const [name, key] of Object.entries({ palette: "Control+k", keys: "?" })) {
      await page.keyboard.press(key);
      await expect(page.getByRole("dialog")).toBeVisible();
      await inspect(page, name);
      await page.keyboard.press("Escape");
    }
    expect(complaints).toEqual([]);
  } finally {
    await demo.stop();
  }
});

test("so is every page of a new server, from its door to its settings", async ({ page, server }) => {
  test.slow();
  const complaints = watchConsole(page);
  await page.goto(server.setupLink!);
  await inspect(page, "/setup");
  await setUpAdmin(page, server);
  for (const path of [...PAGES.filter(isForSetUp), "/", "/work", "/trends", "/catch-up", "/archive"]) {
    await open(page, server.url + path);
    await inspect(page, `empty ${path}`);
  }

  const invited = await page.request.post(`${server.url}/api/v1/people`, {
    data: { name: `${ADMIN.name}2`, role: "reader" },
    headers: { origin: server.url },
  });
  const { link } = await invited.json();
  await page.goto("about:blank");
  await page.context().clearCookies();
  for (const path of ["/sign-in", link.path]) {
    await page.goto(server.url + path);
    await inspect(page, path.split("?")[0]);
  }
  expect(complaints).toEqual([]);
});
