import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { connectOver } from "../../support/mcp";
import { openTeam } from "../../support/mcp-team";
import { scratchFolder } from "../../support/store";
import { appendTo } from "../../support/transcripts";

const ARGS = ["--import", "tsx", "cli/main.ts", "mcp"];

async function start(env: Record<string, string>, args: string[] = []) {
  const mcp = await connectOver(
    new StdioClientTransport({
      command: process.execPath,
      args: [...ARGS, ...args],
      env: { HOME: scratchFolder(), ...env },
      stderr: "ignore",
    }),
  );
  onTestFinished(mcp.close);
  return mcp;
}

function run(env: Record<string, string>, input = "") {
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
    const options = { env: { HOME: scratchFolder(), ...env } };
    const child = execFile(process.execPath, ARGS, options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin?.end(input);
  });
}

/** A team whose server has left its credentials, as `serve` does. */
async function localTeam() {
  const team = await openTeam();
  const machineToken = await team.tokenFor({ kind: "machine", host: team.runtime.host });
  const home = scratchFolder();
  writeFileSync(
    join(home, "credentials.json"),
    JSON.stringify({ url: team.server.url, token: "unused", machineToken }),
  );
  return { ...team, env: { WATCHBILL_HOME: home } };
}

test("a named seat sends mail over stdio, and hears why once the server is gone", async () => {
  const team = await localTeam();
  const [, bo] = [await team.agent("zoë"), await team.agent("bo")];
  const zoe = await start({ ...team.env, WATCHBILL_SEAT: "zoë" });

  expect((await zoe.client.listTools()).tools).toEqual((await bo.client.listTools()).tools);
  const { messageId } = await zoe.call("add_message", { to: "@bo", subject: "Hi", body: "行高\nline two" });
  expect(await bo.call("get_message", { messageId })).toMatchObject({ from: "@zoë", body: "行高\nline two" });

  team.server.stop();
  expect(await zoe.refusal("list_messages")).toMatchObject({
    code: "unavailable",
    message: expect.stringContaining("watchbill serve"),
  });
});

test("the calling session decides the seat, once its transcript is known", async () => {
  const team = await localTeam();
  const [ada, bo] = [await team.agent("ada"), await team.agent("bo")];
  const mcp = await start({ ...team.env, CLAUDE_CODE_SESSION_ID: "session-ada" });
  expect((await mcp.refusal("healthcheck")).message).toContain("session-ada");

  await team.addSession(ada.seat, "session-ada");
  await team.addSession(bo.seat, "thread-bo");
  expect((await mcp.call("healthcheck")).identity.agentIdentity).toBe("@ada");
  expect((await mcp.call("healthcheck", {}, { threadId: "thread-bo" })).identity.agentIdentity).toBe("@bo");
});

test("without a seat it says so, and a torn line costs nothing else", async () => {
  const team = await localTeam();
  const call = { jsonrpc: "2.0", id: 7, method: "tools/call", params: { name: "list_messages" } };
  const { stdout, stderr } = await run(team.env, `{torn\r\n${JSON.stringify(call)}\r\n`);
  expect(JSON.parse(stdout)).toMatchObject({
    id: 7,
    result: { isError: true, content: [{ text: expect.stringContaining("WATCHBILL_SEAT") }] },
  });
  expect(stderr).toContain("no MCP message");
});

test("with the server down or the seat unknown it still lists its tools, and each call says why", async () => {
  const team = await localTeam();
  const { tools } = await (await team.agent("bo")).client.listTools();
  const mcp = await start({ ...team.env, WATCHBILL_SEAT: "nobody" });
  expect((await mcp.refusal("healthcheck")).message).toContain('no seat "nobody"');
  team.server.stop();
  expect((await mcp.client.listTools()).tools).toEqual(tools);
  expect((await mcp.refusal("healthcheck")).message).toContain("No Watchbill server answered");
});

test("after /clear it serves the new session, though its environment names the old one", async () => {
  const team = await localTeam();
  await team.addSession((await team.agent("ada")).seat, "old");
  await team.addSession((await team.agent("bo")).seat, "new");
  const home = scratchFolder();
  const mcp = await start({ ...team.env, HOME: home, CLAUDE_CODE_SESSION_ID: "old" });
  appendTo(join(home, ".claude", "sessions", "1.json"), '{"sessionId": "another agent\'s"}');
  expect((await mcp.call("healthcheck")).identity.agentIdentity).toBe("@ada");
  appendTo(join(home, ".claude", "sessions", `${process.pid}.json`), '{"sessionId": "new"}');
  expect((await mcp.call("healthcheck")).identity.agentIdentity).toBe("@bo");
});

test("in an excluded folder it offers nothing, and --home outranks the environment", async () => {
  const team = await localTeam();
  const home = team.env.WATCHBILL_HOME;
  await team.agent("ada");
  writeFileSync(join(home, "settings.json"), JSON.stringify({ exclude: [process.cwd()] }));
  const mcp = await start({ WATCHBILL_HOME: scratchFolder(), WATCHBILL_SEAT: "ada" }, ["--home", home]);
  expect(mcp.client.getInstructions()).toBeUndefined();
  expect((await mcp.client.listTools()).tools).toEqual([]);
  expect((await mcp.refusal("healthcheck")).message).toContain("excludes");
});
