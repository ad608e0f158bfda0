import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { codexCarrier } from "@/lib/harnesses/codex/delivery";
import { draftOn } from "@/lib/harnesses/codex/delivery/composer";
import { lockOf, whereaboutsIn } from "@/lib/harnesses/codex/whereabouts";
import type { Reach } from "@/lib/hooks/client/reach";
import { wakeMarker } from "@/lib/wake/marker";
import type { Order } from "@/lib/wake/protocol";
import { eventsOf, only, parseLines } from "../../support/formats";
import { appendTo, claudeSession, codexSession } from "../../support/transcripts";

const WAKE = `${wakeMarker("0123456789ab")} You have 1 new message; $(true)`;
const IN_TMUX = { HOME: "/nonexistent", TMUX: "/nonexistent/tmux,1,0", TMUX_PANE: "%3" };
const TERMINAL = process.platform === "linux" ? ["codex-queue", "tmux"] : ["codex-queue"];

test.each([
  [
    ["app-server", "--listen", "unix://", "--managed-daemon"],
    ["codex-queue", "codex-control"],
  ],
  [["-c", "a=b", "app-server"], ["codex-queue"]],
  [["app-server", "--listen", "unix:///elsewhere"], ["codex-queue"]],
  [["--no-daemon"], TERMINAL],
  [["--no-daemon", "--profile", "review", "exec the plan"], TERMINAL],
  [["--model", "small", "exec", "Hello."], []],
  [["e", "app-server"], []],
])("codex %j has the routes %j", (args, routes) => {
  const found = whereaboutsIn({ pid: 7, executable: "codex", args }, IN_TMUX, "id");
  expect(found.routes).toEqual(routes);
  expect(found.tmux !== undefined).toBe(routes.includes("tmux"));
});

const RULE = "─".repeat(40);
test.each([
  [[RULE, "› Ask Codex to do anything", RULE], 2, 1, ""],
  [[RULE, "› a draft, at its start", RULE], 2, 1, "a draft, at its start"],
  [[RULE, "› two", "  rows", RULE], 6, 2, "two\nrows"],
  [[RULE, "!", RULE, "Shell mode"], 2, 1, null],
  [[RULE, "› 1. Yes, proceed (y)", "  2. No", "enter select"], 40, 3, null],
  [[`list │ ${RULE}`, "     │ ›", `     │ ${RULE}`], 9, 1, null],
])("the screen %j with the cursor at %i, %i holds the draft %j", (lines, x, y, draft) => {
  expect(draftOn({ lines, cursor: { x, y } })).toBe(draft);
});

test.each([
  ["claude-code", claudeSession()],
  ["codex", codexSession()],
])("%s: a typed wake is no person's prompt, but one that quotes it is", (harness, agent) => {
  const turns = [WAKE, `What is ${WAKE}?`].map((text) => agent.prompt(text) + agent.reply("Done.", 9));
  const prompts = only("prompt", eventsOf(harness, parseLines(agent.start() + turns.join(""))));
  expect(prompts.map(({ origin }) => origin)).toEqual(["wake", "human"]);
});

/** An idle session whose process is not known. The only `codex` on PATH is a script that notes how it was called. */
function openSession(exitCode = 0) {
  const home = mkdtempSync(join(tmpdir(), "watchbill-codex-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const agent = codexSession();
  const { sessionId } = agent;
  const path = appendTo(
    join(home, agent.relativePath),
    agent.start(),
    agent.prompt("Go."),
    agent.reply("Done.", 9),
  );
  const script = `#!/bin/sh\nprintf '%s\\n' "$@" "$CODEX_HOME" "$GITHUB_TOKEN" > called\nexit ${exitCode}\n`;
  writeFileSync(join(home, "codex"), script, { mode: 0o755 });
  const env = {
    HOME: home,
    PATH: home,
    GITHUB_TOKEN: "the server's",
    CODEX_HOME: join(home, "the server's"),
  };
  const lock = appendTo(lockOf(home, sessionId));
  const reach: Reach = {
    ...whereaboutsIn(null, { CODEX_HOME: home }, sessionId),
    cwd: home,
    transcriptPath: path,
  };
  const order: Order = {
    id: "a",
    kind: "wake",
    route: "codex-queue",
    seatId: "b",
    harness: "codex",
    sessionId,
    text: WAKE,
  };
  return {
    home,
    lock,
    sessionId,
    record: (type: string, agoMs: number) =>
      appendTo(
        path,
        `${JSON.stringify({ timestamp: new Date(Date.now() - agoMs), type: "event_msg", payload: { type } })}\n`,
      ),
    wake: (found: Partial<Reach> = {}, id = sessionId) =>
      codexCarrier({ ...order, sessionId: id }, { ...reach, ...found }, env),
    called: () =>
      existsSync(join(home, "called")) ? readFileSync(join(home, "called"), "utf8").split("\n") : null,
  };
}

test("codex queue gets fixed arguments, the session's home and none of the server's secrets", async () => {
  const { home, sessionId, wake, called } = openSession();
  expect(await wake()).toEqual({ result: "sent" });
  expect(called()).toEqual(["queue", "--thread", sessionId, "--message", WAKE, home, "", ""]);
});

test("a queue that fails, or a missing program, is a failure that names no path", async () => {
  const { home, wake } = openSession(1);
  expect(await wake()).toEqual({
    result: "failed",
    detail: "codex queue failed. The collector's log says why.",
  });
  rmSync(join(home, "codex"));
  expect(await wake()).toEqual({ result: "failed", detail: "codex is not on the collector's PATH." });
});

test("nothing is queued where it would not run at once", async () => {
  const { lock, record, wake, called } = openSession();
  expect((await wake({}, "a session's name")).result).toBe("gone");
  expect((await wake({ routes: ["codex-queue", "codex-control"] })).result).toBe("gone");
  expect((await wake({ pid: 2 ** 30 })).result).toBe("gone");

  record("task_started", 0);
  expect(await wake()).toEqual({ result: "busy", detail: "It is in a turn." });
  record("turn_aborted", 0);
  expect(await wake()).toMatchObject({ result: "busy", detail: expect.stringContaining("just interrupted") });
  record("turn_aborted", 60_000);
  expect(await wake()).toMatchObject({ result: "busy", detail: expect.stringContaining("holds its queue") });

  record("task_complete", 0);
  rmSync(lock);
  expect((await wake()).result).toBe("gone");
  expect(called()).toBeNull();
});
