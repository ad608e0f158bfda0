import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Driver, Session } from "../driver";
import { canUseTerminal, countInTranscript, startTerminal } from "../terminal";
import { claudeCode, executable } from ".";

/** Answers the questions of a first start, and of a new folder. */
function skipQuestions(home: string, cwd: string): void {
  const path = join(home, ".claude.json");
  const state = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
  state.hasCompletedOnboarding = true;
  // The offer of auto mode can come after the input box is drawn.
  state.hasSeenAutoDefaultNudge = true;
  state.hasResetAutoModeOptInForDefaultOffer = true;
  state.customApiKeyResponses = { approved: ["dummy"] };
  state.projects = { ...state.projects, [cwd]: { hasTrustDialogAccepted: true } };
  writeFileSync(path, JSON.stringify(state, null, 2));
}

export const claudeCodeTerminal: Driver = {
  ...claudeCode,
  name: "Claude Code in a terminal",
  unavailable: !canUseTerminal,

  async open(machine, launch) {
    const { cwd, resume, env } = launch;
    skipQuestions(machine.home, cwd);
    const id = resume ?? randomUUID();
    const command = [executable(), resume ? "--resume" : "--session-id", id];
    const terminal = startTerminal(command, cwd, { ...machine.env, ...env });
    // Another Claude Code that is running can write that file over.
    if ((await terminal.start(/for shortcuts|Trust this folder/, {})) !== "for shortcuts") {
      await terminal.close();
      return claudeCodeTerminal.open(machine, launch);
    }
    const count = (subtype: string) => () =>
      countInTranscript(join(machine.home, ".claude/projects"), session.id, `"subtype":"${subtype}"`);
    const currentId = () =>
      JSON.parse(readFileSync(join(machine.home, `.claude/sessions/${terminal.pid}.json`), "utf8")).sessionId;
    const session: Session = {
      id,
      terminal,
      prompt: (text) => terminal.enter(text, count("turn_duration")),
      compact: () => terminal.enter("/compact", count("compact_boundary")),
      async clear() {
        await terminal.enter("/clear", currentId);
        session.id = currentId();
      },
      async approve() {
        // The hook reports the prompt before it is drawn.
        await terminal.start(/Do you want to proceed/, {});
        await terminal.start(/\S/, { "Do you want to proceed": "Enter" });
      },
      close: terminal.close,
    };
    return session;
  },
};
