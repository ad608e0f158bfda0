import { HOOK_DIALECTS } from "@/lib/harnesses/hook-registry";
import { type HookRun, runHook } from "@/lib/hooks/client/run";
import type { WaiterRun } from "@/lib/hooks/client/waiter";

const INPUT_WITHIN_MS = 1000;
/** From the start of the process, which leaves it time to fall back and be gone within two seconds. */
const FIRST_ANSWER_WITHIN_MS = 1500;
const MAX_INPUT_BYTES = 64 * 1024 * 1024;

/** Whatever has come when the input ends, stalls or passes the limit. */
function readInput(): Promise<string> {
  const parts: Buffer[] = [];
  let size = 0;
  return new Promise((resolve) => {
    const done = (): void =>
      resolve(Buffer.concat(parts).toString(parts[0]?.[0] === 0xff ? "utf16le" : "utf8"));
    // Input that has already arrived is read first, however late a busy machine runs the timer.
    setTimeout(() => setImmediate(done), INPUT_WITHIN_MS).unref();
    process.stdin
      .on("end", done)
      .on("error", done)
      .on("data", (part: Buffer) => {
        size += part.length;
        if (size <= MAX_INPUT_BYTES) parts.push(part);
      });
  });
}

function print(reply: string): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.on("error", reject).write(reply, (error) => (error ? reject(error) : resolve()));
  });
}

const errands: HookRun["errands"] = async () => (await import("./hook-errands")).ERRANDS;

/** Claude Code starts a turn with what a waiter wrote to standard error, if that exits with 2. */
async function wake(run: WaiterRun): Promise<void> {
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => process.exit(0));
  // In the same bundle, but not set up for an ordinary call.
  const text = await (await import("@/lib/hooks/client/waiter")).awaitWake(run);
  if (text === null) return;
  const failure = await new Promise((resolve) => process.stderr.write(`${text}\n`, resolve));
  if (!failure) process.exit(2);
}

/** Exits 0 unless it wakes: a harness takes any other code as a fault, and 2 as an order to block. */
export async function answerHook(
  harness: string,
  { home, wait }: { home?: string; wait?: boolean },
): Promise<never> {
  process.on("uncaughtException", () => process.exit(0));
  const env = { ...process.env, ...(home && { WATCHBILL_HOME: home }) };
  const dialect = HOOK_DIALECTS.get(harness);
  // Read even when it is not wanted, or the harness would write into a closed pipe.
  const input = await readInput();
  if (!dialect)
    console.error(
      `watchbill: there is no hook for "${harness}". Expected one of ${[...HOOK_DIALECTS.keys()].join(", ")}.`,
    );
  else if (process.env.WATCHBILL_DISABLE !== "1") {
    const firstAnswerBy = Date.now() - process.uptime() * 1000 + FIRST_ANSWER_WITHIN_MS;
    const run = { harness, dialect, input, env, errands };
    await (wait ? wake(run) : runHook({ ...run, firstAnswerBy, print }));
  }
  process.exit(0);
}
