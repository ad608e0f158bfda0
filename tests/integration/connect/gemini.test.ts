import { expect, test } from "vitest";
import { runGit } from "../../support/git";
import { makeCheckout } from "../../support/scene";
import { openMachine } from "./machine";

const SETTINGS = ".gemini/settings.json";
const OWN =
  '{\r\n  // mine\r\n  "hooks": {"AfterTool": [{"hooks": [{"type": "command", "command": "fmt"}]}]}\r\n}\r\n';

test("Gemini CLI is connected beside a user's own settings, examined, and disconnected without a trace", async () => {
  const machine = await openMachine({ [SETTINGS]: OWN });
  const faults = async () =>
    Object.keys(await machine.faults()).filter((check) => check.startsWith("gemini"));
  const before = machine.tree();
  await machine.connect("gemini", { dryRun: true });
  expect(machine.tree()).toEqual(before);

  expect((await machine.connect("gemini")).steps).toEqual([]);
  const { hooks, mcpServers } = JSON.parse(machine.read(SETTINGS).replace("// mine", ""));
  expect(hooks.AfterTool).toMatchObject([{ hooks: [{ command: "fmt" }] }, { hooks: [{ timeout: 45_000 }] }]);
  expect(hooks.PreCompress).toMatchObject([{ matcher: "manual" }]);
  expect(mcpServers.watchbill).toMatchObject({ trust: true });
  expect([(await machine.connect("gemini")).files, await faults()]).toEqual([[], []]);

  const connected = machine.read(SETTINGS);
  for (const [start, check] of [
    ['{"hooksConfig": {"enabled": false},', "gemini hooks"],
    ['{"hooksConfig": {"disabled": ["watchbill"]},', "gemini hooks"],
    ['{"ui": {"theme": "ANSI",},', "gemini hooks"],
    ["\uFEFF{", "gemini hooks"],
    ['{"mcp": {"allowed": ["github"]},', "gemini MCP"],
  ] as const) {
    machine.write(SETTINGS, connected.replace("{", start));
    expect(await faults(), start).toEqual([check]);
  }
  machine.write(SETTINGS, connected);
  await machine.disconnect("gemini");
  expect(machine.tree()).toEqual(before);

  const main = makeCheckout(machine.path("grid"), "main");
  runGit(main, "commit", "--allow-empty", "-m", "Begin");
  runGit(main, "worktree", "add", "-b", "tax", machine.path("tax"));
  await machine.connect("gemini", { project: true }, main);
  expect(machine.json(`tax/${SETTINGS}`)).toEqual(machine.json(`grid/${SETTINGS}`));
  expect([machine.read(SETTINGS), runGit(main, "status", "--short").trim()]).toEqual([OWN, ""]);
});
