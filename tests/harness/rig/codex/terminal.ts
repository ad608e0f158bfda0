import { join } from "node:path";
import type { Driver } from "../driver";
import { countInTranscript, startTerminal } from "../terminal";
import { codex } from ".";
import { CODEX } from "./app-server";

const SESSION_ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/;

/** Its sessions all run in one daemon, which has the environment of the first. */
export const codexTerminal: Driver = {
  ...codex,
  name: "Codex in a terminal",

  async open(machine, { cwd, resume, env }) {
    const command = [...CODEX, ...(resume ? ["resume", resume] : [])];
    const terminal = startTerminal(command, cwd, { ...machine.env, ...env });
    const id = await terminal.start(SESSION_ID, { "Trust this folder?": "Enter" });
    const turns = () =>
      countInTranscript(join(machine.home, ".codex/sessions"), id, '"type":"task_complete"');
    const prompt = (text: string) => terminal.enter(text, turns);
    return { id, prompt, compact: () => prompt("/compact"), close: terminal.close };
  },

  stop: async (machine) => void (await machine.run([...CODEX, "app-server", "daemon", "stop"])),
};
