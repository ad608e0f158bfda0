import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const shared = {
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
};
// Files share their worker, which so loads Prisma once. Each test still has a database of its own.
const common = {
  isolate: false,
  setupFiles: ["tests/support/scratch-home.ts"],
  testTimeout: 60_000,
  hookTimeout: 60_000,
};

/** What these test lies mostly outside the database, so a quick run has them on SQLite alone. */
const BESIDE_THE_STORE = [
  "collector/programs*",
  "connect/*",
  "courier/*",
  "delegation/fresh*",
  "github/{anonymous,facts,failures,graphql}*",
  "hooks/{briefs,gemini,identity,outages}*",
  "ingest/{reported-faults,shared-transcripts,other-formats}*",
  "access/sign-in*",
  "mcp/stdio*",
  "posts/send*",
  "recovery/{checkout,degraded,injection}*",
].map((files) => `tests/integration/${files}`);
const quick = Boolean(process.env.WATCHBILL_TEST_QUICK);

const integration = (name: "sqlite" | "postgres") => ({
  ...shared,
  test: {
    ...common,
    name,
    include: ["tests/integration/**/*.test.ts"],
    exclude: quick && name === "postgres" ? BESIDE_THE_STORE : [],
    setupFiles: [...common.setupFiles, "tests/support/shared-plans.ts"],
    globalSetup: name === "postgres" ? ["tests/support/postgres.ts"] : [],
    env: { WATCHBILL_TEST_DIALECT: name },
  },
});

export default defineConfig({
  test: {
    // Vitest would leave one core free, which on two halves the speed.
    maxWorkers: Math.min(availableParallelism(), 8),
    projects: [
      { ...shared, test: { ...common, name: "unit", include: ["tests/unit/**/*.test.ts"] } },
      integration("sqlite"),
      ...(process.env.WATCHBILL_TEST_POSTGRES_URL ? [integration("postgres")] : []),
    ],
  },
});
