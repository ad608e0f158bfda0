import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL("../..", import.meta.url));

// `npm run test:package` installs Watchbill, and then runs these on what it installed.
export default defineConfig({
  root,
  resolve: { alias: { "@": root } },
  test: {
    include: ["tests/package/*.test.ts"],
    setupFiles: ["tests/package/installed.ts"],
    globalSetup: process.env.WATCHBILL_TEST_POSTGRES_URL ? ["tests/support/postgres.ts"] : [],
    maxWorkers: 2,
    reporters: ["verbose"],
    testTimeout: 300_000,
    expect: { poll: { timeout: 60_000, interval: 200 } },
  },
});
