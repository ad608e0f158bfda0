import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/databases";
import { releasedSets } from "../support/released/sets";
import { startServer } from "../support/server";

const oldest = releasedSets()[0]!;

async function serveOldTeam(env: Record<string, string> = {}) {
  const home = scratchFolder();
  const file = join(home, ".watchbill", "watchbill.db");
  mkdirSync(join(home, ".watchbill"));
  writeFileSync(file, oldest.database());
  const server = await startServer({ home, env });
  onTestFinished(server.stop);
  return { server, file, sql: (statement: string) => new Database(file).exec(statement).close() };
}

test("an upgraded server is watched, backed up while it runs, and restored once it has stopped", {
  timeout: 180_000,
}, async () => {
  const { server, sql } = await serveOldTeam({ WATCHBILL_LOG_LEVEL: "info" });
  const { token } = oldest.json("team").credentials;
  const get = (path: string, signal?: AbortSignal) =>
    fetch(server.url + path, { headers: { authorization: `Bearer ${token}` }, signal });
  const logged = () =>
    server
      .output()
      .split("\n")
      .filter((line) => line.startsWith("{") && line.endsWith("}"))
      .map((line) => JSON.parse(line));
  expect(logged()).toContainEqual(
    expect.objectContaining({ level: "warn", copy: expect.stringContaining(".before-migration-") }),
  );

  expect(server.output()).not.toContain("next.config");

  const backup = await server.cli(["backup", "team.gz", "--json"]);
  const { rows } = JSON.parse(backup.stdout);
  expect((await (await get("/api/v1/operations")).json()).lastBackup.rows).toBe(rows);
  expect(await server.cli(["restore", "team.gz", "--force"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`in use by the server at ${server.url}`),
  });

  const leave = new AbortController();
  await get("/api/v1/changes", leave.signal);
  for (const path of ["/api/v1/seats/tern", "/api/v1/seats/petrel", "/api/v1/tern", "/api/v1/search?q=xyzzy"])
    await get(path);
  expect((await fetch(`${server.url}/api/metrics?token=xyzzy`)).status).toBe(401);
  const metrics = await (await get("/metrics")).text();
  leave.abort();
  expect(metrics).toContain(
    'watchbill_http_requests_total{method="GET",route="/api/v1/seats/{name}",status="200"} 2\n',
  );
  expect(metrics).toContain(
    'watchbill_http_request_duration_seconds_count{method="GET",route="unknown"} 1\n',
  );
  expect(metrics).toContain('watchbill_open_streams{kind="changes"} 1\n');
  expect(metrics).toMatch(/^watchbill_archived_records [1-9]\d+$/m);
  expect(metrics).not.toMatch(/\btern\b|petrel/);

  sql(`UPDATE "Setting" SET "value" = '{"rows": xyzzy' WHERE "key" = 'backup.last'`);
  const failed = await get("/api/v1/operations");
  const requestId = failed.headers.get("x-request-id");
  expect([failed.status, (await failed.json()).error.message]).toEqual([
    500,
    expect.stringContaining(`request id ${requestId}`),
  ]);
  await expect
    .poll(() => logged().filter((line) => line.requestId === requestId), { timeout: 30_000 })
    .toMatchObject([
      { level: "error", time: expect.stringMatching(/^\d{4}-.*Z$/), err: { stack: expect.any(String) } },
      { level: "info", method: "GET", path: "/api/v1/operations", status: 500 },
    ]);
  expect(await (await get("/api/metrics")).text()).toContain("watchbill_store_readable 0");
  await server.signal("SIGTERM");
  expect(server.output()).not.toMatch(new RegExp(`xyzzy|${token}`));

  const restored = await server.cli(["restore", "team.gz", "--force"]);
  expect(restored).toMatchObject({ code: 0, stderr: "" });
  expect(restored.stdout).toMatch(
    new RegExp(`Restored ${rows.toLocaleString("en-US")} rows.*before-restore.*the GitHub token`, "s"),
  );
});

test.skipIf(process.env.WATCHBILL_TEST_QUICK)(
  "no command touches a newer database",
  { timeout: 600_000 },
  async () => {
    const { server, file, sql } = await serveOldTeam();
    await server.signal("SIGTERM");
    sql("INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('x', 'x', '9999_later')");
    const before = readFileSync(file);
    const commands = [
      ...[
        "serve --port 0",
        "backup",
        "import .",
        "search refund",
        "export tern",
        "purge --session any --yes",
        "reset-password ines",
      ],
      ...[
        "seat add new --harness codex",
        "seat move any tern",
        "token create --role admin",
        "machine add laptop",
      ],
    ];
    for (const args of [...commands.map((line) => line.split(" ")), ["restore", oldest.backup, "--force"]]) {
      expect(await server.cli(args), args.join(" ")).toMatchObject({
        code: 1,
        stderr: expect.stringContaining("newer Watchbill (9999_later)"),
      });
    }
    expect(readFileSync(file).equals(before)).toBe(true);
  },
);
