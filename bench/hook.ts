import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { listen } from "@/tests/support/ports";
import { startServer } from "@/tests/support/server";
import { appendTo, claudeSession } from "@/tests/support/transcripts";
import { median, type Result } from "./result";

const HOOK = [fileURLToPath(new URL("../dist/cli/watchbill.cjs", import.meta.url)), "hook", "claude-code"];
const ROUNDS = 40;
const MAX_RATIO = 2;
const GIVES_UP_WITHIN_MS = 2000;

async function run(
  args: string[],
  env: Record<string, string>,
  input: string = "",
): Promise<{ ms: number; output: string }> {
  const start = performance.now();
  const child = spawn(process.execPath, args, {
    env: { NODE_ENV: "production", PATH: process.env.PATH, ...env },
  });
  child.stdin.on("error", () => {}).end(input);
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, "close")]);
  if (code !== 0) throw new Error(`node ${args.join(" ")} exited with ${code}.`);
  return { ms: performance.now() - start, output };
}

export async function benchHook(): Promise<Result[]> {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "watchbill-bench-")));
  const folder = join(home, "transcripts");
  mkdirSync(folder);
  const session = claudeSession({ cwd: home });
  const path = appendTo(join(folder, "live.jsonl"), session.prompt("Count"), session.reply("Ready.", 10_000));
  const payload = (event: string, more: object = {}): string =>
    JSON.stringify({
      session_id: session.sessionId,
      transcript_path: path,
      cwd: home,
      hook_event_name: event,
      ...more,
    });
  const env = { HOME: home };

  async function ordinary(name: string, event: string, before: () => void): Promise<Result> {
    const [floors, hooks]: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      before();
      floors.push((await run(["-e", "0"], env)).ms);
      const { ms, output } = await run(HOOK, env, payload(event));
      if (output) throw new Error(`An ordinary call injected: ${output}`);
      hooks.push(ms);
    }
    const [floor, hook] = [median(floors), median(hooks)];
    return {
      name: `hook, ${name}`,
      measured: `${(hook / floor).toFixed(2)}x node -e 0 (${hook.toFixed(0)} ms against ${floor.toFixed(0)} ms)`,
      target: `at most ${MAX_RATIO}x`,
      met: hook / floor <= MAX_RATIO,
    };
  }

  async function unanswered(): Promise<Result> {
    const silent = createServer((socket) => socket.on("error", () => {}).unref());
    const url = await listen(silent);
    const elsewhere = {
      ...env,
      WATCHBILL_URL: url,
      WATCHBILL_TOKEN: "wb_none",
    };
    const runs = [];
    for (const input of [
      payload("UserPromptSubmit"),
      payload("PreCompact"),
      payload("SessionStart", { source: "compact" }),
    ]) {
      runs.push(await run(HOOK, elsewhere, input));
    }
    silent.close();
    const slowest = Math.max(...runs.map(({ ms }) => ms));
    return {
      name: "hook, with a server that never answers",
      measured: `slowest of a turn and a compaction's two calls ${slowest.toFixed(0)} ms`,
      target: `within ${GIVES_UP_WITHIN_MS} ms, with the snapshot`,
      met: slowest <= GIVES_UP_WITHIN_MS && Boolean(runs.at(-1)?.output.includes("Count")),
    };
  }

  const server = await startServer({ home, args: ["--watch", folder] });
  try {
    if (!(await run(HOOK, env, payload("SessionStart"))).output)
      throw new Error("The hook does not reach the server.");
    const unthrottle = (): void =>
      rmSync(join(home, ".watchbill", "sessions"), { recursive: true, force: true });
    return [
      await ordinary("a turn", "UserPromptSubmit", () => appendTo(path, session.reply("Done.", 10_000))),
      await ordinary("a tool call that is reported", "PostToolUse", unthrottle),
      await ordinary("a tool call that is throttled", "PostToolUse", () => {}),
      await unanswered(),
    ];
  } finally {
    await server.stop();
    rmSync(home, { recursive: true, force: true });
  }
}
