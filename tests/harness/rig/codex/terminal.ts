import { join } from "node:path";
import type { Driver, Session } from "../driver";
import { canUseTerminal, countInTranscript, startTerminal } from "../terminal";
import { codex, installCodex } from ".";
import { CODEX } from "./app-server";

const SESSION_ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/;

/** The status line is the last on the screen to name a session. */
const idOn = (screen: string): string | undefined => screen.match(new RegExp(SESSION_ID, "g"))?.at(-1);

/** Its sessions all run in one daemon, which has the environment of the first. */
export const codexTerminal: Driver = {
  ...codex,
  name: "Codex in a terminal",
  unavailable: !canUseTerminal,
  // Under this name the server compacts, and the summary is encrypted.
  install: (machine, modelUrl) => installCodex(machine, modelUrl, "OpenAI"),

  async open(machine, { cwd, resume, env, args = [] }) {
    const command = [...CODEX, ...args, ...(resume ? ["resume", resume] : [])];
    const terminal = startTerminal(command, cwd, { ...machine.env, ...env });
    const transcripts = join(machine.home, ".codex/sessions");
    const prompt = (text: string) =>
      terminal.enter(text, () => countInTranscript(transcripts, session.id, '"type":"task_complete"'));
    const session: Session = {
      id: await terminal.start(SESSION_ID, { "Trust this folder?": "Enter" }),
      terminal,
      prompt,
      compact: () => prompt("/compact"),
      async clear() {
        await terminal.enter("/clear", (screen) => idOn(screen) ?? session.id);
        session.id = idOn(terminal.screen())!;
      },
      close: terminal.close,
    };
    return session;
  },

  stop: async (machine) => void (await machine.run([...CODEX, "app-server", "daemon", "stop"])),
};
