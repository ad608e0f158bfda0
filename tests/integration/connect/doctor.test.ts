import { rmSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { trustHash } from "@/lib/harnesses/codex/connect-trust";
import { noteHookFault } from "@/lib/hooks/client/spool";
import { handleMcp } from "@/lib/mcp/handle";
import { handleRest } from "@/lib/rest/handle";
import { leaveCredentials } from "@/lib/server/local-credentials";
import { startGithub } from "../../support/github";
import { serveHandler } from "../../support/serve-handler";
import { CONFIG, HOOKS, openMachine, SETTINGS, treeOf } from "./machine";

async function servedMachine(githubToken?: string) {
  const github = await startGithub({});
  onTestFinished(github.close);
  const machine = await openMachine({}, { ...github.env, GITHUB_TOKEN: githubToken ?? github.token });
  const server = await serveHandler((request) =>
    (request.url.endsWith("/mcp") ? handleMcp : handleRest)(machine.runtime, request),
  );
  await leaveCredentials(machine.system, server.url);
  return { ...machine, server };
}
const failure = (fix: string) => ({ state: "failed", fix: expect.stringContaining(fix) });

test("a sound machine passes untouched, and each fault then comes with its fix", async () => {
  const machine = await servedMachine();
  expect((await machine.faults())["claude-code hooks"]).toMatchObject(
    failure("watchbill connect claude-code"),
  );
  await machine.connect("claude-code");
  const before = treeOf(machine.home, /^$/);
  expect(await machine.faults()).toEqual({});
  expect(treeOf(machine.home, /^$/)).toEqual(before);

  const { hooks, ...settings } = machine.json(SETTINGS);
  machine.write(SETTINGS, JSON.stringify({ ...settings, hooks: { ...hooks, PreCompact: [] } }));
  rmSync(machine.path(".claude/skills"), { recursive: true });
  machine.write(".watchbill/settings.json", '{"budget": "lots"}');
  noteHookFault(machine.env, "It was too slow.");
  await machine.store.write((tx) => tx.token.updateMany({ data: { revokedAt: new Date() } }));
  expect(await machine.faults()).toMatchObject({
    "claude-code hooks": { ...failure("connect"), detail: expect.stringContaining("PreCompact") },
    "claude-code skill": failure("connect"),
    settings: failure("Mend"),
    token: failure("Restart"),
    GitHub: { state: "unknown" },
    "last hook": { detail: expect.stringContaining("too slow") },
  });

  machine.server.stop();
  machine.write(SETTINGS, "{\n{");
  expect(await machine.faults()).toMatchObject({
    server: failure("watchbill serve"),
    "claude-code settings": { state: "failed", detail: expect.stringContaining("line 2") },
  });
});

test("GitHub is asked, so a bad token fails before it was ever used", async () => {
  const machine = await servedMachine("ghp_revoked");
  expect((await machine.faults()).GitHub).toMatchObject(failure("token"));
});

test("Codex's trust is missing, then given, then unknown for a hook that was edited by hand", async () => {
  const machine = await servedMachine();
  expect((await machine.connect("codex")).steps).toMatchObject([failure("/hooks")]);
  const { hooks } = machine.json(HOOKS);
  const states = Object.keys(hooks).map((event) => {
    const hash = trustHash({
      event,
      group: 0,
      index: 0,
      matcher: undefined,
      handler: hooks[event][0].hooks[0],
    });
    const key = `${machine.path(HOOKS)}:${event.replace(/\B[A-Z]/g, "_$&").toLowerCase()}:0:0`;
    return `\n[hooks.state."${key}"]\ntrusted_hash = "${hash}"\n`;
  });
  machine.write(CONFIG, machine.read(CONFIG) + states.join(""));
  expect(await machine.faults()).toEqual({});

  hooks.PostToolUse[0].matcher = "Bash";
  machine.write(HOOKS, JSON.stringify({ hooks }));
  expect(await machine.faults()).toMatchObject({ "codex trust": { state: "unknown" } });
  hooks.Stop[0].hooks[0].timeout = 11;
  machine.write(HOOKS, JSON.stringify({ hooks }));
  expect((await machine.faults())["codex trust"]).toMatchObject({
    detail: expect.stringMatching(/: Stop\.$/),
  });
});
