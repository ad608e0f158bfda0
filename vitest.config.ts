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

/** What has SQL of its own for each dialect, or depends on locks and ordering. A quick run has the rest on SQLite alone. */
const BY_DIALECT = [
  "{db,history,memory,models,needs,neo,search,seats}/*",
  "actions/queue",
  "backup/{move,released}",
  "operations/status",
  "ingest/archive",
  "mail/{mailbox,tasks,threads}",
  "mcp/runbook",
  "privacy/purge",
  "recovery/record",
];
const quick = Boolean(process.env.WATCHBILL_TEST_QUICK);

const integration = (name: "sqlite" | "postgres") => ({
  ...shared,
  test: {
    ...common,
    name,
    include: (quick && name === "postgres" ? BY_DIALECT : ["**/*"]).map(
      (files) => `tests/integration/${files}.test.ts`,
    ),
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
      // Real processes of the built product, so these need `npm run build` first.
      { ...shared, test: { ...common, name: "system", include: ["tests/system/**/*.test.ts"] } },
      integration("sqlite"),
      ...(process.env.WATCHBILL_TEST_POSTGRES_URL ? [integration("postgres")] : []),
    ],
  },
});
