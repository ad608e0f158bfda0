import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { watchFolders } from "@/lib/collector/folders";
import { createStarter } from "@/lib/delegation/start/serve";
import { delegateWork } from "@/lib/delegation/tool";
import { localMachine } from "@/lib/link/local";
import { CHECKPOINT, openGiver } from "./team";

const PATIENCE = { timeout: 15_000, interval: 50 };

/** In place of `claude`: it notes how it was run, and ends as the file `end` tells it, or when its folder is gone. */
const STAND_IN = `#!${process.execPath}
const fs = require("node:fs");
const { argv, env, pid } = process;
const run = { args: argv.slice(2), env, pid, cwd: process.cwd(), input: fs.readFileSync(0, "utf8") };
fs.appendFileSync(__dirname + "/runs", JSON.stringify(run) + "\\n");
setInterval(() => {
  if (!fs.existsSync(__filename)) process.exit();
  if (fs.existsSync(__dirname + "/end")) eval(fs.readFileSync(__dirname + "/end", "utf8"));
}, 20);
`;

async function openMachine(env: Record<string, string> = {}, settings: object = {}) {
  const team = await openGiver(env);
  const program = join(team.bin, "claude");
  writeFileSync(program, STAND_IN, { mode: 0o755 });
  onTestFinished(() => rmSync(program, { force: true }));
  team.settings({ startAgents: true, ...settings });
  let collect = createStarter(localMachine(team.collector));
  await collect();
  const runs = () => {
    const log = join(team.bin, "runs");
    return existsSync(log)
      ? readFileSync(log, "utf8")
          .trim()
          .split("\n")
          .filter(Boolean)
          .map((line) => JSON.parse(line))
      : [];
  };
  return {
    ...team,
    program,
    runs,
    collect: () => collect(),
    restart() {
      collect = createStarter(localMachine(team.collector));
    },
    fresh: async (more: object = {}) => (await team.delegate({ mode: "fresh", ...more })).body,
    end: (code: string) => writeFileSync(join(team.bin, "end"), code),
    /** Collects until the action's detail holds the words. */
    until: (id: string, words: string) =>
      expect
        .poll(async () => (await collect().then(() => team.action(id))).detail, PATIENCE)
        .toContain(words),
  };
}

test("a start is refused, with the remedy, until the machine has enabled it and has the connected program", async () => {
  const team = await openMachine();
  const refusal = async (more?: object) => (await team.collect().then(() => team.fresh(more))).error?.message;
  expect(await refusal({ harness: "codex" })).toContain("Put `codex` on the PATH");
  writeFileSync(join(team.bin, "codex"), STAND_IN, { mode: 0o755 });
  expect(await refusal({ harness: "codex" })).toContain("watchbill connect codex");
  expect(await refusal({ to: "grid" })).toContain("already a seat");
  for (const settings of [{}, { startAgents: "true" }]) {
    team.settings(settings);
    expect(await refusal()).toContain('"startAgents": true');
  }
  const { fresh } = (await team.admin("GET", "/seats/grid/delegation")).body;
  expect(fresh.map(({ works }: { works: string }) => works)).toEqual(["never", "never", "never"]);
  expect([await team.store.read.seat.count(), await team.store.read.action.count()]).toEqual([1, 0]);
});

test("an agent starts once, with fixed arguments and no secrets, and its first hook lands on the new seat", async () => {
  const hidden = [
    "GITHUB_TOKEN",
    "WATCHBILL_TOKEN",
    "WATCHBILL_SEAT",
    "CLAUDECODE",
    "CLAUDE_CODE_MESSAGING_TOKEN",
    "CODEX_THREAD_ID",
    "TMUX_PANE",
  ];
  const kept = { ANTHROPIC_API_KEY: "dummy", CLAUDE_CODE_USE_BEDROCK: "1" };
  const team = await openMachine({ ...Object.fromEntries(hidden.map((name) => [name, "x"])), ...kept });
  await team.handover(team.giver, "grid", "The giver's handover.");
  await team.giver.hook("SessionEnd");
  await team.mail("For the giver.");

  const [action, twin] = await Promise.all([team.fresh(), team.fresh()]);
  expect(twin).toMatchObject({ id: action.id, to: "grid-2", mode: "fresh", state: "queued" });
  await team.collect();
  team.restart();
  await team.collect();
  await expect.poll(team.runs, PATIENCE).toHaveLength(1);
  const [{ args, env, cwd, input }] = team.runs();
  expect([args, cwd]).toEqual([["--print", "--verbose", "--output-format", "stream-json"], team.checkout]);
  expect(input).toContain(`> ${CHECKPOINT.remainingTasks}`);
  expect(env).toMatchObject({ ...kept, WATCHBILL_START_ID: action.id });
  expect([...hidden, "WATCHBILL_DATABASE_URL"].filter((name) => name in env)).toEqual([]);

  const inherited = { env: { WATCHBILL_START_ID: action.id } };
  const started = team.agent(inherited);
  expect(await started.begin()).toMatch(/^Watchbill: you are the seat grid-2, with no unread mail/);
  expect((await team.seat()).unread).toBe(1);
  expect(await team.fresh()).toMatchObject({ id: action.id, state: "delivered" });
  const itsChild = team.agent(inherited);
  await itsChild.begin();
  expect((await team.seat("grid-2")).liveSessions).toBe(1);

  await team.answer(action, "Working");
  team.end("process.exit(0)");
  await team.until(action.id, `claude --resume ${started.sessionId}`);
  expect(await team.action(action.id)).toMatchObject({ state: "done" });
  expect([team.runs().length, readdirSync(join(team.runtime.home, "starts"))]).toEqual([1, []]);
});

test("the collector checks again, an early exit fails with its cause, and the next try takes the empty seat", async () => {
  const team = await openMachine();
  const disabled = await team.fresh();
  team.settings({});
  await team.until(disabled.id, "no longer enabled");

  team.settings({ startAgents: true, exclude: [team.checkout] });
  await team.collect();
  await team.until((await team.fresh()).id, "is excluded");

  team.settings({ startAgents: true });
  const elsewhere = await team.fresh();
  await team.store.write((tx) => tx.session.updateMany({ data: { checkoutDir: team.bin } }));
  await team.until(elsewhere.id, "neither its seat's folder");
  await team.store.write((tx) => tx.session.updateMany({ data: { checkoutDir: team.checkout } }));
  expect(team.runs()).toEqual([]);

  team.end('console.error("Not logged in"); process.exit(3)');
  const early = await team.fresh();
  await team.until(early.id, "without accepting the work (exit code 3, Not logged in)");
  expect(await team.action(early.id)).toMatchObject({ state: "failed", to: "grid-2" });
  expect(await team.answer(early, "Working")).toMatchObject({ success: false });

  const missing = await team.fresh({ to: "other" });
  rmSync(team.program);
  await team.until(missing.id, "claude is not on the PATH");
});

test("a start waits while wakes are paused, counts against the cap, is placed by its output if it has no hooks, and is stopped by cancelling", async () => {
  const team = await openMachine({}, { maxStartedAgents: 1 });
  await team.admin("PATCH", "/wake", { paused: true });
  const action = await team.fresh();
  await team.until(action.id, "paused");
  expect((await team.fresh({ to: "second" })).error.message).toContain("limit of 1 started agent");
  expect(existsSync(join(team.runtime.home, "starts"))).toBe(false);

  await team.admin("PATCH", "/wake", { paused: false });
  team.end('console.log(JSON.stringify({ subtype: "init", session_id: "hookless" }))');
  await team.until(action.id, "has read the checkpoint");
  expect([(await team.seat()).liveSessions, (await team.seat("grid-2")).liveSessions]).toEqual([1, 1]);
  await team.admin("POST", `/actions/${action.id}/cancel`, {});
  await expect
    .poll(async () => (await team.collect().then(() => team.fresh({ to: "second" }))).state, PATIENCE)
    .toBe("queued");
  expect(() => process.kill(team.runs()[0].pid, 0)).toThrow();
});

test("a chain of agents that start agents ends at three", async () => {
  const team = await openMachine({}, { maxStartedAgents: 10 });
  // A started seat has no folder of its own, so only its transcript can show its checkout.
  await watchFolders(team.collector, [join(team.folder, "transcripts")]);
  let name = "grid";
  for (const next of ["grid-2", "grid-3", "grid-4"]) {
    const { id, to } = await delegateWork(await team.asSeat(name), { mode: "fresh", ...CHECKPOINT });
    expect(to).toBe(next);
    await team.until(id, "is starting");
    const agent = team.agent({ env: { WATCHBILL_START_ID: id } });
    agent.turn("Take over.", "Too much.");
    await agent.begin();
    name = next;
  }
  await expect(delegateWork(await team.asSeat(name), { mode: "fresh", ...CHECKPOINT })).rejects.toThrow(
    "last of 3 agents",
  );
  expect((await team.delegate({ mode: "fresh" }, name)).body).toMatchObject({ to: "grid-5" });
});
