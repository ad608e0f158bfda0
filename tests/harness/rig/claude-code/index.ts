import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import type { Driver, Session } from "../driver";
import { pinned, startProgram } from "../program";
import { messagesWire } from "./wire";

/** The program itself is in a package named for the platform. */
export function executable(): string {
  const name = readdirSync(pinned("@anthropic-ai")).find((folder) => folder.startsWith("claude-code-"));
  return pinned(`@anthropic-ai/${name}/claude`);
}

const STREAMING = ["--print", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"];

export const claudeCode: Driver = {
  name: "Claude Code",
  harness: "claude-code",
  wire: messagesWire,
  fullContextTokens: 990_000,

  install(machine, modelUrl) {
    Object.assign(machine.env, {
      ANTHROPIC_BASE_URL: modelUrl,
      ANTHROPIC_API_KEY: "dummy",
      CLAUDE_CODE_TMPDIR: machine.env.TMPDIR,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_ERROR_REPORTING: "1",
      DISABLE_TELEMETRY: "1",
    });
    const permissions = { defaultMode: "default", allow: ["Bash"] };
    machine.write(".claude/settings.json", JSON.stringify({ permissions }, null, 2));
  },

  trustHooks: async () => {},

  async open(machine, { cwd, resume, env }) {
    const id = resume ?? randomUUID();
    const command = [executable(), ...STREAMING, resume ? "--resume" : "--session-id", id];
    const program = startProgram(command, cwd, { ...machine.env, ...env });

    async function prompt(content: string): Promise<void> {
      program.send({ type: "user", message: { role: "user", content } });
      const ended = await program.next("the end of the turn", ({ type }) => type === "result");
      if (ended.is_error) throw new Error(`The turn failed: ${JSON.stringify(ended)}`);
      session.id = ended.session_id;
    }
    const session: Session = {
      id,
      prompt,
      compact: () => prompt("/compact"),
      clear: () => prompt("/clear"),
      close: program.close,
    };
    return session;
  },
};
