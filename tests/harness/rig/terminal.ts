import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Variables } from "./driver";
import { until } from "./until";

/** Enter straight after the text would be taken for part of a paste. */
const BEFORE_ENTER_MS = 150;

/** A terminal interface may leave a daemon behind, which only a process namespace is sure to end. */
export const canUseTerminal = process.env.WATCHBILL_TEST_NAMESPACES === "1" && existsSync("/usr/bin/tmux");

/** How often `mark` stands in the transcript of a session, somewhere under `folder`. */
export function countInTranscript(folder: string, sessionId: string, mark: string): number {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const path = paths.find((candidate) => candidate.endsWith(`${sessionId}.jsonl`));
  return path ? readFileSync(join(folder, path), "utf8").split(mark).length - 1 : 0;
}

/** A program in a tmux server of its own, so that it gets exactly `env`. */
export function startTerminal(command: string[], cwd: string, env: Variables) {
  const socket = join(env.TMPDIR!, `tmux-${randomUUID().slice(0, 8)}`);
  const options = { env: env as NodeJS.ProcessEnv, encoding: "utf8", stdio: "pipe" } as const;
  const tmux = (...args: string[]) => execFileSync("tmux", ["-S", socket, ...args], options);
  const screen = () => tmux("capture-pane", "-p");
  tmux("new-session", "-d", "-x", "160", "-y", "50", "-c", cwd, ...command);
  const pid = tmux("display-message", "-p", "#{pane_pid}").trim();

  const shows = <T>(what: string, found: (screen: string) => T) =>
    until(
      () => found(screen()),
      () => `${what}. The screen shows:\n${screen()}`,
    );
  const runs = () => existsSync(`/proc/${pid}`);
  const ended = () =>
    until(
      () => !runs(),
      () => "the program to end.",
    );
  const press = (key: string) => void tmux("send-keys", key);

  /** Returns once the text is drawn, and so has been read. */
  async function type(text: string): Promise<void> {
    const times = (shown: string) => shown.replace(/\s/g, "").split(text.replace(/\s/g, "")).length;
    const before = times(screen());
    tmux("send-keys", "-l", text);
    await shows(`"${text}"`, (shown) => times(shown) > before);
    await sleep(BEFORE_ENTER_MS);
  }

  return {
    pid,
    screen,
    type,
    press,

    /** Waits for `ready`. Each key of `answers` is a question that may come first, and its value the key to press. */
    start(ready: RegExp, answers: Record<string, string>): Promise<string> {
      return shows(String(ready), (shown) => {
        const question = Object.keys(answers).find((asked) => shown.includes(asked));
        if (!question) return ready.exec(shown)?.[0];
        // Pressed at each look, since a question ignores keys at first.
        press(answers[question]!);
      });
    },
    /** Types a line, and waits until `progress` gives another value. */
    async enter(line: string, progress: (screen: string) => unknown): Promise<void> {
      const before = progress(screen());
      await type(line);
      press("Enter");
      await shows(`the end of "${line}"`, (shown) => progress(shown) !== before);
    },
    async quit(command: string): Promise<void> {
      await type(command);
      press("Enter");
      await ended();
    },
    async close(): Promise<void> {
      if (runs()) tmux("kill-server");
      await ended();
    },
  };
}

export type Terminal = ReturnType<typeof startTerminal>;
