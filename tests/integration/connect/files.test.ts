import { execFileSync } from "node:child_process";
import { chmodSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { watchedPaths } from "@/lib/collector/folders";
import { hookCommand, isHookCommand } from "@/lib/connect/launcher";
import { PACKAGE_ROOT } from "@/lib/core/package-root";
import { HOOK_DIALECTS } from "@/lib/harnesses/hook-registry";
import { CONFIG, HOOKS, openMachine, SETTINGS, STATE } from "./machine";

const HARNESSES = ["claude-code", "codex"];
const SECRET = "hunter2";
const group = (command: string) => ({ hooks: [{ type: "command", command }] });
const USERS_HOOKS = { hooks: { Stop: [group(`notify ${SECRET}`)], SessionStart: [] } };
const USERS = {
  [SETTINGS]: `${JSON.stringify({ ...USERS_HOOKS, permissions: { allow: [] }, env: { KEY: SECRET } }, null, "\t")}\n`,
  [STATE]: JSON.stringify({ mcpServers: {}, primaryApiKey: SECRET }),
  [HOOKS]: JSON.stringify(USERS_HOOKS, null, 4),
  [CONFIG]: `# Mine\nmodel = "m"\n\n[mcp_servers.mine]\nenv = { KEY = "${SECRET}" } # no newline follows`,
};
const saved = (as: (text: string) => string | Buffer) =>
  Object.fromEntries(Object.entries(USERS).map(([name, text]) => [name, as(text)]));

test.each([
  ["no files", {}],
  ["empty files", saved(() => "")],
  ["the user's files", USERS],
  ["a byte-order mark and CRLF", saved((text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`)],
  ["UTF-16", saved((text) => Buffer.from(`\uFEFF${text}`, "utf16le"))],
])("with %s, connecting twice is connecting once, and disconnect restores every byte", async (_, files) => {
  const machine = await openMachine(files);
  const original = machine.tree();
  const shown = [];
  for (const harness of HARNESSES) {
    const before = machine.tree();
    const planned = await machine.connect(harness, { dryRun: true });
    expect(machine.tree()).toEqual(before);
    const done = await machine.connect(harness);
    expect(done.files).toEqual(planned.files);
    const connected = machine.tree();
    expect(connected).not.toEqual(before);
    expect((await machine.connect(harness)).files).toEqual([]);
    await machine.disconnect(harness, { dryRun: true });
    expect(machine.tree()).toEqual(connected);
    shown.push(done, machine.read(".watchbill/connections.json"));
  }
  expect(await watchedPaths(machine.runtime)).toEqual([machine.path(".claude"), machine.path(".codex")]);

  for (const harness of HARNESSES) shown.push(await machine.disconnect(harness));
  expect(machine.tree()).toEqual(original);
  expect(await watchedPaths(machine.runtime)).toEqual([]);
  expect(JSON.stringify(shown)).not.toContain(SECRET);
});

test("the additions follow the file's own form, and its link and mode stay", async () => {
  const machine = await openMachine({
    "dotfiles/claude": USERS[SETTINGS]!.replaceAll("\n", "\r\n"),
    ".claude/x": "",
  });
  chmodSync(machine.path("dotfiles/claude"), 0o664);
  symlinkSync("../dotfiles/claude", machine.path(SETTINGS));
  await machine.connect("claude-code");

  const settings = machine.json("dotfiles/claude");
  expect(machine.read(SETTINGS)).toBe(`${JSON.stringify(settings, null, "\t")}\n`.replaceAll("\n", "\r\n"));
  expect(statSync(machine.path(SETTINGS)).mode & 0o777).toBe(0o664);
  expect(Object.keys(settings.hooks).sort()).toEqual(HOOK_DIALECTS.get("claude-code")!.events.toSorted());
  expect(settings.permissions.allow).toEqual(["mcp__watchbill"]);
  expect(machine.json(STATE).mcpServers.watchbill).toMatchObject({
    args: [expect.any(String), "mcp", "--home", machine.path(".watchbill")],
    alwaysLoad: true,
  });
});

test("comments stay, and the user is told that the harness does not read them", async () => {
  const machine = await openMachine({ [SETTINGS]: '{\n  "model": "m" // mine\n}\n' });
  expect((await machine.connect("claude-code")).steps).toMatchObject([
    { fix: expect.stringContaining("comments") },
  ]);
  expect(machine.read(SETTINGS)).toContain('"model": "m", // mine\n  "hooks": {');
});

test.each([
  ["claude-code", STATE, '{\n"a": 1\n"b": 2}', 3],
  ["claude-code", SETTINGS, '{\n"hooks": {"Stop": "mine"}}', 2],
  ["claude-code", SETTINGS, Buffer.from('{\n\n"a": "café"}', "latin1"), 3],
  ["claude-code", STATE, '{"mcpServers":\n{"watchbill": {"url": "http://127.0.0.1:1"}}}', 2],
  ["claude-code", ".watchbill/settings.json", '{\n"exclude": [', 2],
  ["codex", HOOKS, "[]", 1],
  ["codex", CONFIG, "model =\nb = 1\n", 1],
  ["codex", CONFIG, 'model = "m"\r\n\r\n[broken\r\n', 3],
  ["codex", CONFIG, 'model = "m"\nmcp_servers = {}\n', 2],
  ["codex", CONFIG, '\n[mcp_servers.watchbill]\nurl = "http://127.0.0.1:1"\n', 2],
])("%s: a fault in %s changes nothing, and is named by its line", async (harness, name, content, line) => {
  const machine = await openMachine({ [name]: content });
  const original = machine.tree();
  await expect(machine.connect(harness, { seat: "ada" })).rejects.toThrow(
    `${machine.path(name)}, line ${line}:`,
  );
  expect(machine.tree()).toEqual(original);
  expect(await machine.store.read.seat.count()).toBe(0);
});

test.each(HARNESSES)(
  "%s: entries from before Watchbill moved are brought up to date in place",
  async (harness) => {
    const machine = await openMachine(USERS);
    const original = machine.tree();
    await machine.connect(harness);
    const connected = machine.tree();
    for (const name of Object.keys(USERS)) {
      machine.write(
        name,
        machine.read(name).replaceAll(PACKAGE_ROOT, "/old").replaceAll(process.execPath, "/old/node"),
      );
    }
    expect(await machine.faults()).toMatchObject({
      [`${harness} hooks`]: { state: "failed", detail: expect.stringContaining("out of date") },
      [`${harness} MCP`]: { state: "failed", fix: `Run \`watchbill connect ${harness}\`.` },
    });
    await machine.connect(harness);
    expect(machine.json(harness === "codex" ? HOOKS : SETTINGS).hooks.Stop).toHaveLength(
      harness === "codex" ? 2 : 3,
    );
    expect(JSON.stringify(machine.tree())).not.toContain("/old");
    expect(Object.keys(machine.tree())).toEqual(Object.keys(connected));
    await machine.disconnect(harness);
    expect(machine.tree()).toEqual(original);
  },
);

test("an installation from before the waiter gains it, and doctor says so until then", async () => {
  const machine = await openMachine(USERS);
  const original = machine.tree();
  await machine.connect("claude-code");
  const connected = machine.tree();
  const settings = machine.json(SETTINGS);
  const waiters = ["SessionStart", "UserPromptSubmit", "Stop"].map((event) => settings.hooks[event].pop());
  const waiter = {
    command: expect.stringMatching(/ --wait$/),
    asyncRewake: true,
    rewakeMessage: expect.any(String),
  };
  expect(waiters).toMatchObject(Array(3).fill({ hooks: [waiter] }));
  machine.write(SETTINGS, `${JSON.stringify(settings, null, "\t")}\n`);

  const faults = await machine.faults();
  expect(faults["claude-code waiter"]).toMatchObject({
    state: "failed",
    fix: "Run `watchbill connect claude-code`.",
  });
  expect(faults["claude-code hooks"]).toBeUndefined();
  await machine.connect("claude-code");
  expect(machine.tree()).toEqual(connected);
  await machine.disconnect("claude-code");
  expect(machine.tree()).toEqual(original);
});

test("the user's Codex hooks keep their positions, by which they are trusted", async () => {
  const machine = await openMachine(USERS);
  await machine.connect("codex");
  const { hooks } = machine.json(HOOKS);
  expect(hooks.Stop[0]).toEqual(USERS_HOOKS.hooks.Stop[0]);
  expect(machine.read(CONFIG)).not.toContain("trusted_hash");

  machine.write(HOOKS, JSON.stringify({ hooks: { ...hooks, Stop: [...hooks.Stop, group("later")] } }));
  const trust = (position: number) =>
    `\n\n[hooks.state."${machine.path(HOOKS)}:stop:${position}:0"]\ntrusted_hash = "x"`;
  machine.write(CONFIG, machine.read(CONFIG) + trust(0) + trust(1) + trust(2));
  await machine.disconnect("codex");
  expect(machine.json(HOOKS)).toEqual({
    hooks: { Stop: [USERS_HOOKS.hooks.Stop[0], { hooks: [] }, group("later")] },
  });
  expect(machine.read(CONFIG)).toBe(USERS[CONFIG] + trust(0) + trust(2));
});

test("Codex's limit follows the budget, and exclusions join the other settings", async () => {
  const machine = await openMachine({ ".watchbill/settings.json": '{\n  // More\n  "budget": 30000,\n}\n' });
  const exclude = ["~/private", "client", "client/"];
  await machine.connect("codex", { exclude });
  expect(machine.json(HOOKS).hooks.SessionStart[0].hooks[0].additionalContextLimit).toBe(7500);
  expect((await machine.connect("codex", { exclude })).files).toEqual([]);
  expect((await machine.faults(machine.path("client/app"))).settings?.detail).toContain("is excluded");
  expect(machine.read(".watchbill/settings.json")).toContain("// More");
});

test("a shell reads the hook's paths as they are, and the command is still known as ours", () => {
  const [script, home] = ["/it's $HOME; `id` & \\/watchbill.cjs", '/a "b" *'];
  const command = hookCommand({ node: "printf", script, home }, "codex");
  const printed = execFileSync("sh", ["-c", command.replace("printf", "printf '%s\n'")], {
    encoding: "utf8",
  });
  expect(printed).toBe(`${[script, "hook", "codex", "--home", home].join("\n")}\n`);
  expect(isHookCommand(command, "codex")).toBe(true);
  expect(isHookCommand(`${command} && notify`, "codex")).toBe(false);
});
