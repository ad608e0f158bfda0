import { existsSync, mkdirSync, readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { startRemote } from "../support/remote";
import { startServer, type TestServer } from "../support/server";
import { appendTo, claudeSession } from "../support/transcripts";

const HOUR = 3_600_000;
const thorough = test.skipIf(process.env.WATCHBILL_TEST_QUICK);
const eventually = (check: () => Promise<unknown>) => vi.waitFor(check, { timeout: 45_000, interval: 200 });
const credentialsOf = (server: TestServer) =>
  readFileSync(join(server.home, ".watchbill", "credentials.json"), "utf8");

async function serve() {
  const server = await startServer();
  onTestFinished(server.stop);
  const headers = { authorization: `Bearer ${JSON.parse(credentialsOf(server)).token}` };
  const get = async (path: string) => (await fetch(`${server.url}/api/v1${path}`, { headers })).json();
  return { server, get };
}

test("a machine whose clock is years out, and then set right, keeps its presence and order", {
  timeout: 180_000,
}, async () => {
  const { server, get } = await serve();
  let offset = -3 * 365 * 24 * HOUR;
  const remote = await startRemote(server, { clockOffsetMs: offset });
  onTestFinished(remote.stop);
  expect(remote.output()).toContain("clock is 3 years behind");

  const now = () => new Date(Date.now() + offset);
  const session = claudeSession({ cwd: remote.home, now });
  const written: number[] = [];
  function write(line: string) {
    written.push(Date.now());
    utimesSync(appendTo(join(remote.watch[0]!, session.relativePath), line), now(), now());
  }
  const presenceIs = (presence: string) =>
    eventually(async () => expect((await get("/seats")).seats).toMatchObject([{ presence }]));
  write(session.prompt("By the wrong clock"));
  await presenceIs("working");

  offset = 0;
  remote.setClock(0);
  write(session.reply("By the right one", 1000));
  await presenceIs("idle");
  const { items } = await get(`/sessions/${session.sessionId}/transcript`);
  expect(items).toHaveLength(2);
  for (const [n, { at }] of items.entries())
    expect(Math.abs(Date.parse(at) - written[n]!)).toBeLessThan(30_000);

  expect(await remote.signal("SIGTERM")).toMatchObject({ code: 0 });
  await presenceIs("unknown");
  expect((await get("/machines")).machines[1]).toMatchObject({
    name: "remote",
    state: "silent",
    clockOffsetMs: 0,
  });
});

thorough(
  "an enrolled machine's commands need only its token, and faults are explained",
  { timeout: 400_000 },
  async () => {
    const { server, get } = await serve();
    const { code } = JSON.parse((await server.cli(["machine", "add", "box", "--json"])).stdout);
    await expect(startRemote(server, { code: "WRONG" })).rejects.toThrow("That code is wrong");
    await expect(startRemote(server, { code, url: "http://127.0.0.1:1" })).rejects.toThrow(
      "No Watchbill server answered",
    );
    await expect(startRemote(server, { code, url: server.url.replace("http", "https") })).rejects.toThrow(
      "does not speak HTTPS",
    );
    const credentials = credentialsOf(server);
    expect((await server.cli(["collect", "--server", server.url, "--code", code])).stderr).toContain(
      "A server lives in",
    );
    expect(credentialsOf(server)).toBe(credentials);

    const remote = await startRemote(server, { code, watch: [] });
    onTestFinished(remote.stop);
    expect(remote.output()).toContain("No folder is watched yet");
    await expect(startRemote(server, { code })).rejects.toThrow("has been used");
    const home = join(remote.home, ".watchbill");
    expect(statSync(join(home, "enrolment.json")).mode & 0o777).toBe(0o600);

    mkdirSync(join(remote.home, ".claude"));
    expect(await remote.cli(["connect", "claude-code", "--seat", "pilot"])).toMatchObject({ code: 0 });
    expect((await get("/seats/pilot")).host).toBe("box");
    const { checks } = JSON.parse((await remote.cli(["doctor", "--json"])).stdout);
    const passed = checks
      .filter(({ state }: { state: string }) => state === "ok")
      .map(({ check }: { check: string }) => check);
    expect(passed).toEqual(expect.arrayContaining(["server", "token", "MCP", "collector"]));
    const call = {
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: { name: "who_is_online", arguments: {} },
    };
    expect((await remote.cli(["mcp", "--seat", "pilot"], `${JSON.stringify(call)}\n`)).stdout).toContain(
      "pilot",
    );
    expect((await remote.cli(["seat", "add", "x", "--harness", "codex"])).stderr).toContain(
      "Run this on the server",
    );
    expect(await remote.cli(["disconnect", "claude-code"])).toMatchObject({ code: 0 });
    expect([existsSync(join(home, "enrolment.json")), existsSync(join(home, "watchbill.db"))]).toEqual([
      true,
      false,
    ]);

    // The command that enrolled it may be run again.
    await remote.signal("SIGTERM");
    await remote.start(["--server", server.url, "--code", code]);
    expect(remote.output()).toMatch(/Not read +\S+\.claude/);
    expect((await server.cli(["machine", "list"])).stdout).toMatch(/^box +reporting/m);
    await server.cli(["machine", "remove", "box"]);
    expect(await remote.ended()).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("it was revoked"),
    });
  },
);

thorough("it starts and stops while the server is away", { timeout: 180_000 }, async () => {
  const { server } = await serve();
  const remote = await startRemote(server);
  onTestFinished(remote.stop);
  await server.signal("SIGTERM");
  expect(await remote.signal("SIGTERM")).toMatchObject({ code: 0 });
  await remote.start();
  expect(await remote.signal("SIGINT")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Nothing is lost meanwhile"),
  });
});
