import { execFile, spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, type TestContext, test, vi } from "vitest";
import { PACKAGE_ROOT } from "@/lib/core/package-root";
import { typeIntoPane } from "@/lib/courier/tmux";
import { carryToClaudeCode } from "@/lib/harnesses/claude-code/delivery";
import { draftOn } from "@/lib/harnesses/claude-code/delivery-screen";
import { claudeCodeHooks } from "@/lib/harnesses/claude-code/hooks";
import { readCall } from "@/lib/hooks/client/payload";
import { keepReach, readReach } from "@/lib/hooks/client/reach";
import { sessionFile } from "@/lib/hooks/client/session-files";

const BOX = join(PACKAGE_ROOT, "tests/support/input-box.cjs");
const SESSION = { harness: "claude-code", sessionId: "s1" };
const WAKE = `[Watchbill wake 0123456789ab] -l Enter; 'a' "b" #{pane_id} $(id) \\;`;
const PATIENCE = { timeout: 20_000, interval: 50 };
const hasTmux = spawnSync("tmux", ["-V"], { env: { PATH: process.env.PATH } as never }).status === 0;

/** A tmux server of the test's own, in whose shell a stand-in for Claude Code runs. */
async function openPane({ onTestFinished }: TestContext) {
  const home = mkdtempSync(join(tmpdir(), "pane-"));
  const [socket, sent] = [join(home, "a,b"), join(home, "sent")];
  const env = { HOME: home, PATH: process.env.PATH!, LANG: "C.UTF-8" };
  const tmux = async (...args: string[]) =>
    (await promisify(execFile)("tmux", ["-f", "/dev/null", "-S", socket, ...args], { env: env as never }))
      .stdout;
  onTestFinished(async () => {
    await tmux("kill-server").catch(() => {});
    rmSync(home, { recursive: true, force: true });
  });
  const shows = (text: string) =>
    vi.waitUntil(async () => (await tmux("capture-pane", "-p", "-t", "%0")).includes(text), PATIENCE);
  const keys = (...names: string[]) => tmux("send-keys", "-t", "%0", ...names);
  writeFileSync(sent, "");
  await tmux(
    "new-session",
    "-d",
    "-x",
    "120",
    "sh",
    "-mc",
    '"$0" "$1" "$2"; echo back; read x',
    process.execPath,
    BOX,
    sent,
  );
  await shows("insert");

  const pid = Number(readFileSync(`${sent}.pid`, "utf8"));
  mkdirSync(join(home, ".claude/sessions"), { recursive: true });
  const record = (fields: object = {}) =>
    writeFileSync(
      join(home, `.claude/sessions/${pid}.json`),
      JSON.stringify({ sessionId: "s1", kind: "interactive", status: "idle", ...fields }),
    );
  record();
  function hook(variables: object = {}, payload: object = {}) {
    const own = {
      ...env,
      TMUX: `${socket},1,0`,
      TMUX_PANE: "%0",
      CLAUDE_PID: String(pid),
      CLAUDE_CODE_SESSION_ATTENDED: "1",
      ...variables,
    };
    const input = JSON.stringify({ session_id: "s1", hook_event_name: "Stop", ...payload });
    return keepReach(own, claudeCodeHooks, readCall("claude-code", claudeCodeHooks, input, own)!);
  }
  await hook();
  const reach = readReach(env, SESSION)!;
  const carry = (kind: "wake" | "compact" = "wake", other: object = {}) =>
    carryToClaudeCode(
      { ...SESSION, id: "o", seatId: "a", route: "tmux", kind, text: WAKE },
      { ...reach, ...other },
      env,
    );
  /** Types, and does `meanwhile` between the text and the look that comes before Enter. */
  function interrupted(meanwhile: () => Promise<unknown>) {
    let done = false;
    return typeIntoPane({
      tmux: reach.tmux!,
      pid,
      env,
      text: WAKE,
      async look(screen) {
        if (done || draftOn(screen) !== WAKE) return { draft: draftOn(screen) };
        done = true;
        await meanwhile();
        return { draft: null };
      },
    });
  }
  return {
    env,
    pid,
    tmux,
    keys,
    shows,
    record,
    hook,
    carry,
    interrupted,
    sent: () => readFileSync(sent, "utf8"),
  };
}

describe.skipIf(!hasTmux).concurrent("with a real tmux", () => {
  test("a wake and /compact arrive as they are, over a placeholder and beside a background command", async (context) => {
    const pane = await openPane(context);
    context.expect(await pane.carry()).toEqual({ result: "sent" });
    pane.record({ status: "shell" });
    await pane.shows("Try something");
    context.expect(await pane.carry("compact")).toEqual({ result: "sent" });
    await context.expect.poll(pane.sent, PATIENCE).toBe(`${WAKE}\n/compact\n`);
  });

  test("nothing is typed where it could do harm", async (context) => {
    const { expect } = context;
    const pane = await openPane(context);
    const refuses = async (result: string, detail: string, other?: object) =>
      expect(await pane.carry("wake", other)).toEqual({ result, detail: expect.stringContaining(detail) });

    for (const [fields, result, detail] of [
      [{ status: "busy" }, "busy", "turn"],
      [{ status: "something new" }, "busy", "turn"],
      [{ status: "waiting" }, "busy", "dialog"],
      [{ sessionId: "s2" }, "gone", "another session"],
      [{ parkedJobId: "41889d39" }, "gone", "another session"],
      [{ sessionId: null }, "failed", "record"],
    ] as const) {
      pane.record(fields);
      await refuses(result, detail);
    }
    pane.record();

    await pane.keys("F1");
    await pane.shows("proceed");
    await refuses("busy", "dialog");
    await pane.keys("F1", "x", "Left");
    await pane.shows("❯ x");
    await refuses("busy", "person");
    await pane.keys("Right", "BSpace");
    await pane.shows("Try something");

    await pane.tmux("copy-mode");
    await refuses("busy", "copy mode");
    await pane.keys("-X", "cancel");
    await pane.tmux("split-window", "-d", "cat", "-");
    await pane.tmux("set-option", "-w", "synchronize-panes", "on");
    await refuses("busy", "synchronize-panes");
    await pane.tmux("set-option", "-w", "synchronize-panes", "off");
    const { socket } = readReach(pane.env, SESSION)!.tmux!;
    await refuses("gone", "not in that", { tmux: { socket, pane: "%1" } });
    await refuses("gone", "closed", { tmux: { socket, pane: "%9" } });
    await pane.shows("Try something");

    process.kill(pane.pid, "SIGSTOP");
    await pane.shows("back");
    await refuses("gone", "something else");
    process.kill(pane.pid, "SIGKILL");
    await expect.poll(async () => (await pane.carry()).detail, PATIENCE).toContain("ended");
    await pane.tmux("kill-server");
    await refuses("gone", "closed");
    expect(pane.sent()).toBe("");
  });

  test("keys that would be commands are not pressed", async (context) => {
    const pane = await openPane(context);
    await pane.keys("F2");
    await pane.shows("normal");
    context.expect((await pane.carry("compact")).detail).toContain("normal mode");
    context.expect(pane.sent()).toBe("");
  });

  test("what a person types meanwhile is kept, and the wake is taken back", async (context) => {
    const pane = await openPane(context);
    const typed = await pane.interrupted(async () => {
      await pane.keys("-l", " my é");
      await pane.shows("my é");
    });
    context.expect(typed.result).toBe("busy");
    await pane.keys("!", "Enter");
    await context.expect.poll(pane.sent, PATIENCE).toBe(" my é!\n");
  });

  test("a dialog that opens meanwhile gets no key, and the text under it is not taken for a person's", async (context) => {
    const pane = await openPane(context);
    const typed = await pane.interrupted(async () => {
      await pane.keys("F1");
      await pane.shows("proceed");
    });
    context.expect(typed.result).toBe("busy");
    await pane.keys("F1");
    await pane.shows("Watchbill");
    context.expect(await pane.carry("compact")).toEqual({ result: "sent" });
    await context.expect.poll(pane.sent, PATIENCE).toBe("/compact\n");
  });

  test("only the process in the pane reports it", async (context) => {
    const { expect, onTestFinished } = context;
    const pane = await openPane(context);
    const written = () => statSync(sessionFile(pane.env, SESSION, "reach.json")).ino;
    const first = written();
    expect(await pane.hook()).toEqual(["tmux"]);
    expect(await pane.hook({}, { agent_id: "a" })).toBeUndefined();
    expect(await pane.hook({}, { hook_event_name: "PostToolUse" })).toBeUndefined();
    // `claude -p --resume` of the session that is open in the pane.
    expect(await pane.hook({ CLAUDE_CODE_SESSION_ATTENDED: "0" })).toBeUndefined();
    expect(written()).toBe(first);

    const nested = spawn("sleep", ["60"], { env: pane.env as never, detached: true });
    onTestFinished(() => void nested.kill());
    for (const variables of [
      { CLAUDE_PID: String(nested.pid) },
      { CLAUDE_CODE_SESSION_ATTENDED: "0" },
      { CLAUDE_CODE_ENTRYPOINT: "claude-vscode" },
      { TMUX_PANE: "%0; kill-server" },
    ]) {
      expect(await pane.hook(variables, { session_id: "s2" })).toEqual([]);
      expect(readReach(pane.env, { ...SESSION, sessionId: "s2" })?.tmux).toBeUndefined();
    }
  });
});
