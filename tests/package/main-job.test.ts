import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { chromium, type Page } from "@playwright/test";
import { afterAll, expect, onTestFinished, test } from "vitest";
import manifest from "@/package.json";
import { launchOptions, setUpAdmin, signIn } from "../support/browser";
import { startDemo } from "../support/demo";
import { connectMcp, connectOver } from "../support/mcp";
import { DATABASE_PREFIX, queryPostgres } from "../support/postgres";
import { startRemote } from "../support/remote";
import { spawnCli, startServer, type TestServer } from "../support/server";
import { appendTo, claudeSession } from "../support/transcripts";
import { INSTALLED, installedFiles, NODE } from "./installed";

const POSTGRES = process.env.WATCHBILL_TEST_POSTGRES_URL;
const PAGES = readdirSync("app/(app)", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith("page.tsx") && !file.includes("[id]"))
  .map((file) => `/${dirname(file)}`.replace("/.", "/").replace("[name]", "uploads"));

// Root may write to a read-only folder, so the proof is that nothing in it changes.
const asInstalled = installedFiles();
afterAll(() => expect(installedFiles()).toEqual(asInstalled));

async function serve(env: Record<string, string> = {}) {
  const server = await startServer({ env });
  onTestFinished(server.stop);
  return server;
}

async function run(server: TestServer, ...args: string[]) {
  const { code, stdout, stderr } = await server.cli(args);
  expect(code, `watchbill ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

const seatsOf = async (server: TestServer) =>
  JSON.parse(await run(server, "status", "--json")).seats.map(({ name }: { name: string }) => name);

/** An agent in a folder of that name, which has been given a task. */
function agentAt(home: string, name: string, folder = ".claude") {
  const cwd = join(home, name);
  mkdirSync(cwd);
  const session = claudeSession({ cwd });
  const task = [
    session.start(),
    session.prompt(`Retry failed ${name} with back-off.`),
    session.reply("Begun.", 40_000),
  ];
  return { cwd, session, transcript: appendTo(join(home, folder, session.relativePath), ...task) };
}

async function openPage() {
  const browser = await chromium.launch(launchOptions());
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  return page;
}

async function expectWholePages(page: Page, server: TestServer) {
  const failures: string[] = [];
  await setUpAdmin(page, server);
  await page.goto("about:blank");
  await page.context().clearCookies();
  page.on("pageerror", (error) => failures.push(error.message));
  page.on("response", (response) => response.status() >= 400 && failures.push(response.url()));
  await signIn(page, server);
  await page.getByRole("link", { name: "uploads", exact: true }).waitFor();
  const fonts = await page.evaluate(async () =>
    [...(await document.fonts.ready)].map(({ family, status }) => `${family} ${status}`),
  );
  expect(fonts).toContainEqual(expect.stringMatching(/^Geist.* loaded$/));
  expect(failures).toEqual([]);

  const assets = new Set(["/icon.svg"]);
  for (const path of PAGES) {
    const response = await page.request.get(server.url + path);
    expect(response.status(), path).toBe(200);
    for (const [asset] of (await response.text()).matchAll(/\/_next\/static\/[^"\\]+/g)) assets.add(asset);
  }
  for (const asset of assets) expect((await page.request.get(server.url + asset)).status(), asset).toBe(200);
}

/** Runs the very command that `connect` wrote, as Claude Code does: in a shell, in the agent's folder. */
function briefAfterCompaction(home: string, { cwd, session, transcript }: ReturnType<typeof agentAt>) {
  const { hooks } = JSON.parse(readFileSync(join(home, ".claude", "settings.json"), "utf8"));
  const { command } = hooks.SessionStart[0].hooks[0];
  expect(command).toContain(NODE);
  expect(command).toContain(INSTALLED);
  const payload = {
    hook_event_name: "SessionStart",
    source: "compact",
    session_id: session.sessionId,
    transcript_path: transcript,
    cwd,
  };
  const env = { NODE_ENV: "production", HOME: home, WATCHBILL_SYSTEM_ROOT: home } as const;
  // The hook gives up on a server that is slow to answer, and the brief then waits for its next call.
  return () =>
    execFileSync("/bin/sh", ["-c", command], { cwd, env, input: JSON.stringify(payload), encoding: "utf8" });
}

test("the installed command does the main job on SQLite, from a folder of the user's", async () => {
  const server = await serve();
  const { home } = server;
  expect((await run(server, "--version")).trim()).toBe(manifest.version);
  expect(await server.cli(["serve", "--dev", "--port", "0"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("needs a checkout"),
  });

  const old = agentAt(home, "exports", "old");
  expect(await run(server, "health", old.transcript)).toMatch(/green/i);
  await run(server, "import", "old");
  expect(await run(server, "search", "back-off")).toContain("Retry failed exports");

  // No hook has run, so only the collector's thread can have found this one.
  await run(server, "connect", "claude-code");
  const agent = agentAt(home, "uploads");
  await expect.poll(() => seatsOf(server)).toContain("uploads");
  await expectWholePages(await openPage(), server);

  const { token } = JSON.parse(await run(server, "seat", "add", "reviewer", "--harness", "codex", "--json"));
  const overHttp = await connectMcp(server.url, token);
  await overHttp.call("add_message", {
    to: "@uploads",
    subject: "Cap the delay",
    body: "Cap it at 30 seconds.",
  });
  await overHttp.close();

  appendTo(agent.transcript, agent.session.compaction(160_000));
  await expect
    .poll(briefAfterCompaction(home, agent))
    .toMatch(/^(?=.*Retry failed uploads)(?=.*Cap the delay)/s);

  const { command, args } = JSON.parse(readFileSync(join(home, ".claude.json"), "utf8")).mcpServers.watchbill;
  const env = { HOME: home, WATCHBILL_SYSTEM_ROOT: home, WATCHBILL_SEAT: "uploads" };
  const overStdio = await connectOver(new StdioClientTransport({ command, args, env, cwd: agent.cwd }));
  onTestFinished(overStdio.close);
  expect((await overStdio.call("list_messages")).messages).toMatchObject([{ subject: "Cap the delay" }]);

  await run(server, "connect", "openclaw");
  const plugin = join(home, ".openclaw", "extensions", "watchbill");
  expect(readdirSync(plugin).sort()).toEqual(["index.mjs", "openclaw.plugin.json", "package.json"]);
  expect(readFileSync(join(plugin, "index.mjs"), "utf8")).toContain("recover_context");

  const remote = await startRemote(server);
  onTestFinished(remote.stop);
  agentAt(remote.home, "billing");
  await expect.poll(() => seatsOf(server)).toContain("billing");

  // It rewrites the database in a process of its own, which has to find the driver too.
  await run(server, "purge", "--session", old.session.sessionId, "--yes");
  await run(server, "backup", "team.backup");
  const elsewhere = { WATCHBILL_HOME: join(home, "restored") };
  expect(await spawnCli(["restore", "team.backup"], home, elsewhere).ended).toMatchObject({ code: 0 });
  expect((await spawnCli(["search", "back-off"], home, elsewhere).ended).stdout).toContain(
    "Retry failed billing",
  );

  expect(await server.signal("SIGTERM")).toMatchObject({
    code: 0,
    stderr: expect.not.stringMatching(/Cannot find|Error:/),
  });
});

test.skipIf(!POSTGRES)("it does so on PostgreSQL", async () => {
  const url = new URL(POSTGRES!);
  url.pathname = `${DATABASE_PREFIX}package`;
  await queryPostgres(POSTGRES!, `CREATE DATABASE ${url.pathname.slice(1)}`);
  const server = await serve({ WATCHBILL_DATABASE_URL: url.href });
  expect(server.output()).toMatch(/Database +PostgreSQL/i);

  await run(server, "connect", "claude-code");
  const agent = agentAt(server.home, "uploads");
  await expect.poll(() => seatsOf(server)).toContain("uploads");
  appendTo(agent.transcript, agent.session.compaction(160_000));
  await expect.poll(briefAfterCompaction(server.home, agent)).toContain("Retry failed uploads");

  const page = await openPage();
  await setUpAdmin(page, server);
  await page.goto(server.url);
  await page.getByRole("link", { name: "uploads", exact: true }).waitFor();
});

test.skipIf(process.env.WATCHBILL_TEST_QUICK)(
  "the demo runs, and names the command as it is installed",
  async () => {
    const demo = await startDemo();
    onTestFinished(async () => void (await demo.stop()));
    expect(demo.output()).toMatch(/WATCHBILL_TOKEN=\S+ watchbill status/);

    const page = await openPage();
    await page.goto(demo.url);
    await page.getByRole("link", { name: "tern", exact: true }).first().waitFor();
    const [session] = (await demo.rest("/sessions?compacted=true")).sessions;
    expect((await page.goto(`${demo.url}/archive/${session.id}`))?.status()).toBe(200);
  },
);
