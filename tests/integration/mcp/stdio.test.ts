import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { connectOver } from "../../support/mcp";
import { openTeam } from "../../support/mcp-team";
import { scratchFolder } from "../../support/store";

const ARGS = ["--import", "tsx", "cli/main.ts", "mcp"];

async function start(env: Record<string, string>) {
  const mcp = await connectOver(
    new StdioClientTransport({
      command: process.execPath,
      args: ARGS,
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
  expect(stderr).toContain("no seat is named");
});

test("it exits with the cause when the seat is unknown or the server is down", async () => {
  const team = await localTeam();
  const failure = (cause: string) => ({ code: 1, stdout: "", stderr: expect.stringContaining(cause) });
  expect(await run({ ...team.env, WATCHBILL_SEAT: "nobody" })).toEqual(failure('no seat "nobody"'));
  team.server.stop();
  expect(await run({ WATCHBILL_URL: team.server.url, WATCHBILL_TOKEN: "wb_any" })).toEqual(
    failure(`No Watchbill server answered at ${team.server.url}`),
  );
});
