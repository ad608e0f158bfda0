import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { Variables } from "./driver";

export type Json = ReturnType<typeof JSON.parse>;

const PATIENCE_MS = 60_000;
const CLOSING_MS = 10_000;

/** A file of the pinned programs. They are never looked up on PATH, where the user's own may be. */
export const pinned = (path: string): string =>
  fileURLToPath(new URL(`../node_modules/${path}`, import.meta.url));

/** A child that reads and writes one JSON value a line. */
export function startProgram([file, ...args]: string[], cwd: string, env: Variables) {
  const child = spawn(file!, args, { cwd, env: env as NodeJS.ProcessEnv });
  const ended = once(child, "close");
  const lines = createInterface({ input: child.stdout });
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      printed = (printed + text).slice(-4000);
    });
  }
  // A write to a program that has ended is reported by `next`, with what the program printed.
  child.stdin.on("error", () => {});

  return {
    send: (message: object) => child.stdin.write(`${JSON.stringify(message)}\n`),
    /** The first message from now on that is `wanted`. */
    next(what: string, wanted: (message: Json) => boolean): Promise<Json> {
      return new Promise((resolve, reject) => {
        const stop = () => {
          clearTimeout(timer);
          lines.off("line", read);
        };
        const giveUp = (why: string) => {
          stop();
          reject(new Error(`${why} before ${what}. It last printed:\n${printed}`));
        };
        const read = (line: string) => {
          const message = JSON.parse(line);
          if (!wanted(message)) return;
          stop();
          resolve(message);
        };
        const timer = setTimeout(() => giveUp("The program ran out of time"), PATIENCE_MS);
        lines.on("line", read);
        ended.then(() => giveUp("The program ended"), reject);
      });
    },
    async close() {
      child.stdin.end();
      const timer = setTimeout(() => child.kill(), CLOSING_MS);
      await ended.finally(() => clearTimeout(timer));
    },
  };
}
