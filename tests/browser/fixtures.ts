import { test as base, expect, type Page } from "@playwright/test";
import { setUpAdmin } from "../support/browser";
import { type ServerOptions, startServer, type TestServer } from "../support/server";
import { stageScene } from "../support/stage";

export { expect };

/** Left out under WATCHBILL_TEST_QUICK. */
export const THOROUGH = { tag: "@thorough" };

interface Servers {
  /** Starts a server that is stopped when the test ends. */
  launch(options?: ServerOptions): Promise<TestServer>;
  /** One with an empty home and no settings. */
  server: TestServer;
  /** The staged team, with the page signed in as its admin. */
  scene: Awaited<ReturnType<typeof stageScene>>;
}

export const test = base.extend<Servers>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  launch: async ({}, use, info) => {
    const started: TestServer[] = [];
    await use(async (options) => {
      const server = await startServer(options);
      started.push(server);
      return server;
    });
    for (const server of started.reverse()) {
      await server.stop();
      if (info.status !== info.expectedStatus) await info.attach("server output", { body: server.output() });
    }
  },
  server: async ({ launch }, use) => use(await launch()),
  scene: async ({ page }, use) => {
    const scene = await stageScene();
    await setUpAdmin(page, scene.server);
    await use(scene);
    await scene.stop();
  },
});

export async function open(page: Page, url: string) {
  await page.goto(url);
  await expect(page.getByText("Live", { exact: true })).toBeVisible();
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
}
