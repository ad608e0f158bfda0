import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { importPaths } from "@/lib/collector/import";
import { asSystem } from "@/lib/core/context";
import { writePrivateFile } from "@/lib/core/home";
import { openRuntime } from "@/lib/core/open-runtime";
import { orderSocket } from "@/lib/harnesses/openclaw/order-socket";
import { sessionFile } from "@/lib/hooks/client/session-files";
import { scratchFolder } from "../support/databases";
import { asLines, openclawEntries, put } from "../support/other-formats";
import { archivedText } from "../support/record";
import { startRemote } from "../support/remote";
import { startServer } from "../support/server";
import { appendTo, claudeSession } from "../support/transcripts";

const PATIENCE = { timeout: 60_000, interval: 100 };
const tokenIn = (home: string, file: string) =>
  JSON.parse(readFileSync(join(home, ".watchbill", file), "utf8")).token;

test("another machine uploads, carries out an action, and loses nothing to an outage", {
  timeout: 300_000,
}, async () => {
  const home = scratchFolder();
  const server = await startServer({ home });
  onTestFinished(server.stop);
  const remote = await startRemote(server);
  onTestFinished(remote.stop);
  async function ask(path: string, body?: object, token = tokenIn(home, "credentials.json")) {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const init = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
    return (await fetch(`${server.url}/api/v1${path}`, init)).text();
  }
  const archived = (id: string) => ask(`/sessions/${id}/export?format=jsonl`);

  const agent = claudeSession({ cwd: remote.home });
  const path = appendTo(join(remote.watch[0]!, agent.relativePath), agent.prompt("Before the outage"));
  await expect.poll(() => archived(agent.sessionId), PATIENCE).toContain("Before the outage");
  expect((await remote.cli(["collect"])).stderr).toContain("in use by another `watchbill collect`");

  // The test is OpenClaw's plugin. Its transcript is in no watched folder, so only the action can have archived it.
  const [env, harnessHome] = [{ HOME: remote.home }, join(remote.home, ".openclaw")];
  const session = { harness: "openclaw", sessionId: "o1" };
  const transcriptPath = join(harnessHome, "o1.jsonl");
  put(transcriptPath, asLines(openclawEntries(["Soon compacted"])));
  const routes = ["openclaw-gateway"];
  writePrivateFile(
    sessionFile(env, session, "reach.json"),
    JSON.stringify({ routes, harnessHome, transcriptPath }),
  );
  const orders: object[] = [];
  const gateway = createServer((socket) =>
    socket.once("data", async (order) => {
      orders.push({ ...JSON.parse(String(order)), archived: await archived("o1") });
      socket.end('{"result":"sent"}');
    }),
  );
  mkdirSync(dirname(orderSocket(env, harnessHome)), { recursive: true });
  await once(gateway.listen(orderSocket(env, harnessHome)), "listening");
  onTestFinished(() => void gateway.close());
  const surroundings = { cwd: "/work/grid", remoteUrl: null, checkout: null, state: null };
  for (const moment of ["start", "prompt", "stop"])
    await ask(
      "/hooks",
      { ...session, moment, routes, surroundings, mute: true },
      tokenIn(remote.home, "enrolment.json"),
    );
  const action = JSON.parse(await ask("/seats/grid/actions", { kind: "compact" }));
  expect(action).toMatchObject({ state: "queued" });
  await expect
    .poll(async () => JSON.parse(await ask(`/actions/${action.id}`)), PATIENCE)
    .toMatchObject({ state: "delivered" });

  await server.signal("SIGKILL");
  const batches = join(remote.home, ".watchbill", "collector", "batches");
  const spooled = () =>
    readdirSync(batches)
      .map((name) => readFileSync(join(batches, name), "utf8"))
      .join();
  appendTo(
    path,
    agent.command("env", { output: `GITHUB_TOKEN=ghp_${"a1B2".repeat(9)}` }),
    agent.reply("During it", 900),
  );
  await expect.poll(spooled, PATIENCE).toContain("During it");
  await remote.signal("SIGKILL");
  await remote.start();
  appendTo(path, agent.prompt("After a restart"));
  await expect.poll(spooled, PATIENCE).toContain("After a restart");
  expect(spooled()).not.toContain("a1B2a1B2");
  const copy = join(scratchFolder(), "copy.jsonl");
  put(copy, readFileSync(path));
  rmSync(path);

  const again = await startServer({ home, args: ["--port", new URL(server.url).port] });
  onTestFinished(again.stop);
  const { runtime } = await openRuntime({ HOME: scratchFolder() });
  onTestFinished(runtime.store.close);
  await importPaths(asSystem(runtime), [copy]);
  await expect.poll(() => readdirSync(batches), PATIENCE).toEqual([]);
  expect(await archived(agent.sessionId)).toBe(await archivedText(asSystem(runtime), agent.sessionId));
  expect(orders).toMatchObject([{ kind: "compact", archived: expect.stringContaining("Soon compacted") }]);
});
