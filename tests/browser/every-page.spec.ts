import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Page } from "@playwright/test";
import { ADMIN, setUpAdmin } from "../support/browser";
import { type Demo, startDemo } from "../support/demo";
import { inspect, watchConsole } from "../support/inspect";
import { test as base, expect, open, THOROUGH } from "./fixtures";

const PAGES = readdirSync("app/(app)", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith("page.tsx"))
  .map((file) => `/${dirname(file)}`.replace("/.", "/"))
  .filter((path) => path !== "/settings")
  .sort();
const SECTIONS = ["/", "/work", "/catch-up", "/trends", "/mail", "/memory", "/seats/[name]"];
/** These are seen on a new server, since the demo has nothing more to show on them. */
const isForSetUp = (path: string) => /^\/(settings|welcome)/.test(path) && !/(seats|wakes|audit)$/.test(path);

const test = base.extend<{ demo: Demo }>({
  demo: async ({ page }, use) => {
    const demo = await startDemo();
    const complaints = watchConsole(page);
    await open(page, demo.url);
    await use(demo);
    await page.close();
    await demo.stop();
    expect(complaints).toEqual([]);
  },
});
test.describe.configure({ timeout: 360_000 });

async function inspectAll(page: Page, demo: Demo, paths: string[]) {
  const [session] = (await demo.rest("/sessions?compacted=true")).sessions;
  const [compaction] = (await demo.rest(`/sessions/${session.id}/compactions`)).compactions;
  const [memory] = (await demo.rest("/memories")).memories;
  for (const path of paths) {
    const address = path
      .replace("[name]", "tern")
      .replace("[id]", path.startsWith("/archive") ? session.id : memory.id)
      .replace("[index]", compaction.index)
      .replace(/^\/search$/, "/search?q=test");
    await open(page, demo.url + address);
    await inspect(page, path);
  }
}

test("the main pages are accessible, fit a phone and keep the console clean", ({ page, demo }) =>
  inspectAll(page, demo, SECTIONS));

test("so is every other page of the demo, and its dialogs", THOROUGH, async ({ page, demo }) => {
  const others = PAGES.filter((path) => !isForSetUp(path) && !SECTIONS.includes(path));
  await inspectAll(page, demo, [...others, "/?layout=cards&group=repo"]);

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
});

test(
  "so is every page of a new server, from its door to its settings",
  THOROUGH,
  async ({ page, server }) => {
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
  },
);
