import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL("../..", import.meta.url));

export default defineConfig({
  root,
  resolve: { alias: { "@": root } },
  test: {
    include: ["tests/harness/*.test.ts"],
    // A hook gives up on a server that answers late, so the tests must not starve each other.
    maxWorkers: 2,
    reporters: ["verbose"],
    tags: [{ name: "thorough", description: "Left out under WATCHBILL_TEST_QUICK." }],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000, interval: 200 } },
  },
});
