import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeEnrolment } from "@/lib/client/enrolment";
import { watchedPaths, watchFolders } from "@/lib/collector/folders";
import { openSetup } from "@/lib/link/remote/setup";
import { handleRest } from "@/lib/rest/handle";
import { leaveCredentials } from "@/lib/server/local-credentials";
import { runGit, scratchRepository } from "../../support/git";
import { serveHandler } from "../../support/serve-handler";
import { openTestStore } from "../../support/store";
import { openMachine, STATE, treeOf } from "./machine";

function withWorktree() {
  const main = scratchRepository();
  const worktree = join(main, ".worktrees", "fix");
  runGit(main, "worktree", "add", worktree);
  return { main, worktree };
}
const status = (dir: string) => runGit(dir, "status", "--porcelain", "--untracked-files=all");
const checkoutOf = (main: string) => treeOf(main, /^\.git\/(?!info)/);

test.each([
  ["claude-code", ".claude/settings.local.json"],
  ["codex", ".codex/hooks.json"],
])("%s --project stays out of git, and gives way to the machine's connection", async (harness, hooksFile) => {
  const machine = await openMachine();
  const { main, worktree } = withWorktree();
  const original = [machine.tree(), checkoutOf(main)];
  const clean = [status(main), status(worktree)];

  await machine.connect(harness, { project: true }, worktree);
  expect(existsSync(join(main, hooksFile))).toBe(true);
  expect([status(main), status(worktree)]).toEqual(clean);
  expect(await watchedPaths(machine.runtime)).toEqual([]);
  expect((await machine.connect(harness, { project: true }, main)).files).toEqual([]);
  await machine.disconnect(harness, { project: true }, main);
  expect([machine.tree(), checkoutOf(main)]).toEqual(original);

  await machine.connect(harness, { project: true }, main);
  await machine.connect(harness);
  expect(await machine.connect(harness, { project: true }, main)).toMatchObject({ project: null, files: [] });
  expect(checkoutOf(main)).toEqual(original[1]);
  await machine.disconnect(harness);
  expect(machine.tree()).toEqual(original[0]);
});

test("two repositories share Claude Code's state file, and leave it in either order", async () => {
  const machine = await openMachine({ [STATE]: '{ "projects": { } }' });
  const [first, second] = [scratchRepository(), scratchRepository()];
  for (const dir of [first, second]) await machine.connect("claude-code", { project: true }, dir);
  await machine.disconnect("claude-code", { project: true }, first);
  expect(Object.keys(machine.json(STATE).projects)).toEqual([second]);
  await machine.disconnect("claude-code", { project: true }, second);
  expect(machine.read(STATE)).toBe('{ "projects": { } }');
});

test("--project refuses a tracked file, and a folder outside git", async () => {
  const machine = await openMachine();
  const dir = scratchRepository();
  mkdirSync(join(dir, ".codex"));
  writeFileSync(join(dir, ".codex/config.toml"), "");
  runGit(dir, "add", ".");
  await expect(machine.connect("codex", { project: true }, dir)).rejects.toThrow("Git tracks");
  await expect(machine.connect("codex", { project: true })).rejects.toThrow(
    "not in a project's git repository",
  );
});

test("--seat names the checkout's seat, and takes it along to another worktree", async () => {
  const machine = await openMachine();
  const { main, worktree } = withWorktree();
  const seats = () => machine.store.read.seat.findMany({ select: { name: true, dir: true } });
  await machine.connect("codex", { seat: "first" }, join(main, "src"));
  await machine.connect("codex", { seat: "Ada" }, main);
  expect(await seats()).toEqual([{ name: "ada", dir: main }]);
  await machine.connect("codex", { seat: "ada" }, worktree);
  expect(await seats()).toEqual([{ name: "ada", dir: worktree }]);

  const connected = machine.tree();
  await expect(machine.connect("claude-code", { seat: "ada" }, main)).rejects.toThrow("is for codex");
  expect(machine.tree()).toEqual(connected);
});

test("a folder that was watched before stays watched after disconnect", async () => {
  const machine = await openMachine({ ".codex/x": "" });
  await watchFolders(machine.system, [machine.path(".codex")]);
  await machine.connect("codex");
  await machine.disconnect("codex");
  expect(await watchedPaths(machine.runtime)).toHaveLength(1);
});

test("connect says when it has written to a database that is not the server's", async () => {
  const machine = await openMachine();
  await leaveCredentials(machine.system, "http://127.0.0.1:1");
  const notes = async () => (await machine.connect("codex")).notes.join();
  expect(await notes()).not.toContain("WATCHBILL_DATABASE_URL");
  Object.assign(machine.env, { WATCHBILL_DATABASE_URL: undefined });
  expect(await notes()).toContain("WATCHBILL_DATABASE_URL");
});

test("another server's token is kept in WATCHBILL_HOME alone, and must be a machine's", async () => {
  const team = await openTestStore();
  const { url } = await serveHandler((request) => handleRest(team.runtime, request));
  const machine = await openMachine();
  const script = await team.tokenFor({ kind: "script", role: "admin" });
  Object.assign(machine.env, { WATCHBILL_URL: url, WATCHBILL_TOKEN: script });
  await expect(machine.connect("codex")).rejects.toThrow("script's token");
  expect(machine.tree()).toEqual({});

  const token = await team.tokenFor({ kind: "machine", host: "laptop" });
  Object.assign(machine.env, { WATCHBILL_TOKEN: token });
  const outcome = await machine.connect("codex", { seat: "ada" });
  expect(JSON.stringify([outcome, machine.tree()])).not.toContain(token);
  expect(statSync(machine.path(".watchbill/credentials.json")).mode & 0o777).toBe(0o600);
  expect(await team.store.read.seat.findMany()).toMatchObject([{ name: "ada", host: "laptop" }]);

  Object.assign(machine.env, { WATCHBILL_URL: undefined, WATCHBILL_TOKEN: undefined });
  expect(await machine.faults()).not.toHaveProperty("token");
  await machine.disconnect("codex");
  expect(await team.store.read.installation.findMany()).toMatchObject([{ host: "laptop", present: false }]);
  expect(existsSync(machine.path(".watchbill/credentials.json"))).toBe(false);
});

test("on an enrolled machine it starts no watch, and says whether one runs or how to get one", async () => {
  const team = await openTestStore();
  const { url } = await serveHandler((request) => handleRest(team.runtime, request));
  const machine = await openMachine();
  const token = await team.tokenFor({ kind: "machine", host: "laptop" });
  writeEnrolment(machine.env, { url, token, host: "laptop" });
  const folder = machine.path(".codex");
  expect((await machine.connect("codex")).notes.join()).toContain(`--watch ${folder}`);
  expect(await team.store.read.watchedFolder.count()).toBe(0);

  openSetup(machine.env, machine.runtime.home, [folder]);
  expect((await machine.connect("codex")).notes.join()).toContain(`archives the transcripts in ${folder}`);
});
