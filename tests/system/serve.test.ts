import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/databases";
import { connectClients } from "../support/faults/clients";
import { createLedger } from "../support/faults/ledger";
import { createScribes } from "../support/faults/scribe";
import { listen } from "../support/ports";
import { type ServerOptions, spawnCli, startServer, type TestServer } from "../support/server";
import { appendTo, claudeSession } from "../support/transcripts";

const QUICK = Boolean(process.env.WATCHBILL_TEST_QUICK);
const PATIENTLY = { timeout: 45_000 };
const LONG = { timeout: 180_000 };
/** The deadline would have ended it with no code, so this also says that it took under five seconds. */
const CLEAN = { code: 0, stderr: "" };

async function serve(options: ServerOptions) {
  const server = await startServer(options);
  onTestFinished(server.stop);
  return server;
}

const databaseOf = (home: string) => join(home, ".watchbill", "watchbill.db");

/** Sends the text and reads none of the answer. */
async function leaveOpen({ url }: TestServer, text: string) {
  const socket = connect(Number(new URL(url).port), "127.0.0.1").on("error", () => {});
  onTestFinished(() => void socket.destroy());
  await new Promise((sent) => socket.write(text, sent));
  return socket;
}

test("a second server is refused, commands are not, and SIGTERM waits for no client", LONG, async () => {
  const [home, other] = [scratchFolder(), scratchFolder()];
  const server = await serve({ home });
  const credentials = readFileSync(join(home, ".watchbill", "credentials.json"));
  const link = join(other, "link.db");
  symlinkSync(databaseOf(home), link);
  const [sameHome, linked, samePort] = await Promise.all([
    server.cli(["serve", "--port", "0"]),
    spawnCli(["serve", "--port", "0"], other, { WATCHBILL_DATABASE_URL: `file:${link}` }).ended,
    spawnCli(["serve", "--port", new URL(server.url).port], other, {}).ended,
  ]);
  const refused = (text: string) => ({ code: 1, stdout: "", stderr: expect.stringContaining(text) });
  for (const second of [sameHome, linked])
    expect(second).toEqual(refused(`in use by the server at ${server.url} (process ${server.pid})`));
  expect(samePort).toEqual(refused("already in use"));
  expect(readdirSync(other)).toEqual(["link.db"]);
  expect(readFileSync(join(home, ".watchbill", "credentials.json"))).toEqual(credentials);

  const { token, machineToken, writers } = await connectClients(server, createLedger());
  // Makes the session for which the long poll waits.
  await writers[2]();
  const head = (line: string, secret = token) =>
    `${line} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer ${secret}\r\n`;
  const wait = JSON.stringify({ harness: "claude-code", sessionId: "mark0x" });
  await leaveOpen(server, head("GET /api/v1/seats"));
  await leaveOpen(server, `${head("POST /api/v1/messages")}Content-Length: 100\r\n\r\n{`);
  await leaveOpen(
    server,
    `${head("POST /api/v1/hooks/wait", machineToken)}Content-Length: ${wait.length}\r\n\r\n${wait}`,
  );
  const stream = await leaveOpen(server, `${head("GET /api/v1/changes")}\r\n`);
  expect(String(await once(stream, "data"))).toContain("text/event-stream");
  expect(await server.signal("SIGTERM")).toMatchObject(CLEAN);
});

test.skipIf(QUICK)("SIGTERM waits for no download, import or GitHub", LONG, async () => {
  const github = createServer();
  const url = await listen(github);
  onTestFinished(() => void github.close().closeAllConnections());
  const asked = once(github, "request");
  const home = scratchFolder();
  const watched = join(home, "watched");
  const session = claudeSession({ cwd: home });
  const turns = (count: number) =>
    Array.from(
      { length: count },
      (_, n) => session.prompt("Go") + session.reply(`step${n} `.repeat(5000), 30_000),
    );
  const path = appendTo(join(watched, session.relativePath), ...turns(400));
  const env = {
    GITHUB_API_URL: url,
    GITHUB_TOKEN: "dummy",
  };
  const server = await serve({ home, env, args: ["--watch", watched] });
  const { token, finds, mcp } = await connectClients(server, createLedger());
  await expect.poll(() => finds("step399"), PATIENTLY).toBe(true);

  void mcp.call("claim_lane", { lane: "acme/app#1" }).catch(() => {});
  void mcp.call("recover_context").catch(() => {});
  await asked;
  const download = await fetch(`${server.url}/api/v1/sessions/${session.sessionId}/export?format=jsonl`, {
    headers: { authorization: `Bearer ${token}` },
  });
  expect(download.status).toBe(200);
  appendTo(path, ...turns(3000));
  await expect.poll(() => finds("step400"), PATIENTLY).toBe(true);
  expect(await server.signal("SIGTERM")).toMatchObject({ code: 0 });
  // A download that was cut short must not pass for a whole one.
  await expect(download.text()).rejects.toThrow();
});

test.skipIf(QUICK)("SIGTERM waits for no lock, whether it is serving or starting", LONG, async () => {
  const home = scratchFolder();
  const ledger = createLedger();
  const [scribe] = createScribes(join(home, "watched"), ledger);
  const server = await serve({ home, args: ["--watch", join(home, "watched")] });
  const { writers, rest } = await connectClients(server, ledger);
  const other = new Database(databaseOf(home)).exec("BEGIN EXCLUSIVE");
  onTestFinished(() => void other.close());
  scribe.turn();
  const waiting = Promise.all(writers.map((write) => write()));
  await rest("/seats");
  expect(await server.signal("SIGTERM")).toMatchObject({ code: 0 });
  expect(await waiting).not.toContain("acknowledged");

  const starting = spawnCli(["serve", "--port", "0"], home, {});
  await expect.poll(() => existsSync(`${databaseOf(home)}.holder`), PATIENTLY).toBe(true);
  starting.child.kill("SIGTERM");
  await starting.ended;
  expect(starting.child.signalCode).toBe("SIGTERM");
});

test.skipIf(QUICK || process.platform === "win32")(
  "a server that hangs while it stops is ended",
  LONG,
  async () => {
    const server = await serve({});
    await leaveOpen(
      server,
      "POST /api/v1/setup HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n",
    ).then((socket) => once(socket, "data"));
    const ended = server.signal("SIGTERM");
    // A new connection each time, since one that is kept open is answered until the server has all but gone.
    const listens = () => {
      const socket = connect(Number(new URL(server.url).port), "127.0.0.1");
      return once(socket, "connect")
        .then(Boolean, () => false)
        .finally(() => socket.destroy());
    };
    await expect.poll(listens, PATIENTLY).toBe(false);
    process.kill(server.pid, "SIGSTOP");
    expect(await ended).toMatchObject({
      code: null,
      stderr: expect.stringContaining("stopping took too long"),
    });
  },
);
