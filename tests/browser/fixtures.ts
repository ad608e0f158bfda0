import { test as base } from "@playwright/test";
import { type ServerOptions, startServer, type TestServer } from "../support/server";

export { expect } from "@playwright/test";

interface Servers {
  /** Starts a server that is stopped when the test ends. */
  launch(options?: ServerOptions): Promise<TestServer>;
  /** One with an empty home and no settings. */
  server: TestServer;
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
});
