import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Driver, Session } from "../driver";
import { pinned } from "../program";
import { canUseTerminal, startTerminal } from "../terminal";
import { until } from "../until";
import { geminiWire, LAUNCH_HEADER, launched } from "./wire";

export const GEMINI = pinned("@google/gemini-cli/bundle/gemini.js");

const SETTINGS = {
  security: { auth: { selectedType: "gemini-api-key" } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  model: { name: "gemini-2.5-pro" },
};

/** Any other command asks for permission. */
const POLICY = `[[rule]]
toolName = "run_shell_command"
commandPrefix = ["git", "ls", "echo", "sleep"]
decision = "allow"
priority = 100
`;

/** A scripted reply has words only if it ends the turn. */
const WORDED_REPLY = /"type":"gemini","content":"[^"]/;
const IDLE = /Type your message/;
const AT_WORK = /esc to cancel|Compressing|Executing Hook/;

/** Every chat's log, newest first. */
function logsIn(home: string): string[] {
  const folder = join(home, ".gemini/tmp");
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /chats\/session-[^/]*\.jsonl$/.test(path))
    .map((path) => readFileSync(join(folder, path), "utf8"))
    .filter(Boolean)
    .sort((a, b) => headerOf(b).startTime.localeCompare(headerOf(a).startTime));
}

const headerOf = (log: string) => JSON.parse(log.slice(0, log.indexOf("\n")));

/**
 * Only its terminal interface stays open between turns, or has `/compress`. A prompt must hold no `?` or `!`,
 * which it takes for shortcuts when they come in one burst with the first key.
 */
export const gemini: Driver = {
  name: "Gemini CLI",
  harness: "gemini",
  unavailable: !canUseTerminal,
  wire: geminiWire,
  fullContextTokens: 700_000,

  install(machine, modelUrl) {
    Object.assign(machine.env, { GOOGLE_GEMINI_BASE_URL: modelUrl, GEMINI_API_KEY: "dummy" });
    machine.write(".gemini/settings.json", JSON.stringify(SETTINGS, null, 2));
    machine.write(".gemini/policies/tests.toml", POLICY);
    machine.write(".gemini/trustedFolders.json", JSON.stringify({ [machine.home]: "TRUST_FOLDER" }));
  },

  trustHooks: async () => {},

  async open(machine, { cwd, resume, env }) {
    const [id, key] = [resume ?? randomUUID(), randomUUID()];
    const terminal = startTerminal(
      [process.execPath, GEMINI, resume ? "--resume" : "--session-id", id],
      cwd,
      {
        ...machine.env,
        GEMINI_CLI_CUSTOM_HEADERS: `${LAUNCH_HEADER}: ${key}`,
        ...env,
      },
    );
    const count = (mark: string | RegExp) => () =>
      logsIn(machine.home)
        .filter((log) => headerOf(log).sessionId === session.id)
        .join("")
        .split(mark).length;
    const atRest = () =>
      until(
        () => IDLE.test(terminal.screen()) && !AT_WORK.test(terminal.screen()),
        () => `the turn's end. The screen shows:\n${terminal.screen()}`,
      );
    const enter = (line: string, progress: () => unknown) => terminal.enter(line, progress).then(atRest);
    const newest = () => headerOf(logsIn(machine.home)[0]!).sessionId;
    const session: Session = {
      id,
      terminal,
      prompt: async (text) => void (await enter(text, count(WORDED_REPLY))),
      compact: async () => void (await enter("/compress", count("Got it. Thanks"))),
      async clear() {
        await enter("/clear", newest);
        session.id = newest();
      },
      async approve() {
        // The hook reports the prompt before it is drawn.
        await terminal.start(/Allow once/, {});
        await terminal.start(IDLE, { "Allow once": "Enter" });
      },
      close: terminal.close,
    };
    launched.set(key, session);
    await terminal.start(/1 MCP server/, {});
    await atRest();
    return session;
  },
};
