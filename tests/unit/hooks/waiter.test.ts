import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json, text } from "node:stream/consumers";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, describe, type TestContext, test, vi } from "vitest";
import { writePrivateFile } from "@/lib/core/home";
import { PACKAGE_ROOT } from "@/lib/core/package-root";
import { openSpool } from "@/lib/hooks/client/spool";
import { listen } from "../../support/ports";

const WAKE = "[Watchbill wake 0123456789ab] You have mail.";
const QUIET = { code: 0, printed: "" };
const WOKEN = { code: 2, printed: `${WAKE}\n` };
const PATIENCE = { timeout: 30_000, interval: 25 };

let root = "";
beforeAll(() => {
  root = mkdtempSync(join(tmpdir(), "waiter-"));
  // Outside the checkout, where a package that it imported could not be found.
  buildSync({
    absWorkingDir: PACKAGE_ROOT,
    entryPoints: ["cli/entry.ts"],
    outfile: join(root, "watchbill.cjs"),
    bundle: true,
    platform: "node",
    packages: "external",
    external: ["./main", "./hook-errands"],
  });
});
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** The waiter's real process, beside a stand-in for Claude Code's and a server that the test answers for. */
async function openSession({ onTestFinished }: TestContext) {
  const home = mkdtempSync(join(root, "home-"));
  const requests: { path: string; token?: string; body: unknown; response: ServerResponse }[] = [];
  async function serve(token: string) {
    const server = createServer(async (incoming, response) => {
      const path = incoming.url!.replace("/api/v1", "");
      requests.push({ path, token: incoming.headers.authorization, body: await json(incoming), response });
    });
    const url = await listen(server);
    writePrivateFile(
      join(home, ".watchbill/credentials.json"),
      JSON.stringify({ url, token: "script", machineToken: token }),
    );
    const stop = () => server.close().closeAllConnections();
    onTestFinished(stop);
    return stop;
  }
  const stopServer = await serve("first");
  const claude = spawn("/bin/sleep", ["120"], { env: {} as never });
  onTestFinished(() => void claude.kill());
  const record = (status: string, sessionId = "s1") =>
    writePrivateFile(
      join(home, `.claude/sessions/${claude.pid}.json`),
      JSON.stringify({ sessionId, status }),
    );

  function start(payload: object = {}, variables: object = {}) {
    const env = {
      HOME: home,
      CLAUDE_PID: String(claude.pid),
      CLAUDE_CODE_SESSION_ATTENDED: "1",
      ...variables,
    };
    const args = [
      join(root, "watchbill.cjs"),
      "hook",
      "claude-code",
      "--home",
      join(home, ".watchbill"),
      "--wait",
    ];
    const child = spawn(process.execPath, args, { env: env as never, cwd: home });
    onTestFinished(() => void child.kill("SIGKILL"));
    child.stdin.end(JSON.stringify({ session_id: "s1", hook_event_name: "Stop", cwd: home, ...payload }));
    const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
    return { child, ended: ended.then(([[code], out, error]) => ({ code, printed: out + error })) };
  }
  async function next(path: string) {
    const request = await vi.waitUntil(() => requests.shift(), PATIENCE);
    if (request.path !== path) throw new Error(`Expected ${path}, and got ${request.path}.`);
    return {
      ...request,
      answer: (body: object, status = 200) =>
        void request.response.writeHead(status).end(JSON.stringify(body)),
    };
  }
  async function wake(taken: object = { text: WAKE }) {
    (await next("/hooks/wait")).answer({ next: "take" });
    (await next("/hooks/wake")).answer(taken);
  }
  return { home, claude, requests, serve, stopServer, record, start, next, wake };
}

describe.concurrent("the waiter", () => {
  test("exits with 2 for a wake's text, and for nothing else", async (context) => {
    const session = await openSession(context);
    const { ended } = session.start();
    const first = await session.next("/hooks/wait");
    context
      .expect(first)
      .toMatchObject({ token: "Bearer first", body: { harness: "claude-code", sessionId: "s1" } });
    first.answer({ error: { message: "Not allowed." } }, 403);
    await session.wake({});
    await session.wake({ text: "Not a wake." });
    await session.wake();
    context.expect(await ended).toEqual(WOKEN);
    context.expect(readdirSync(join(session.home, ".watchbill/sessions"))).toEqual([]);
  });

  test("follows a server that comes back at another address, with another token", async (context) => {
    const session = await openSession(context);
    const { ended } = session.start();
    await session.next("/hooks/wait");
    session.stopServer();
    await session.serve("second");
    const again = await session.next("/hooks/wait");
    context.expect(again.token).toBe("Bearer second");
    again.answer({ next: "stop" });
    context.expect(await ended).toEqual(QUIET);
  });

  test("does not start where it is not wanted", async (context) => {
    const session = await openSession(context);
    mkdirSync(join(session.home, "private"));
    writeFileSync(join(session.home, ".watchbill/settings.json"), '{"exclude": ["~/private"]}');
    const waiters = [
      session.start({}, { CLAUDE_CODE_SESSION_ATTENDED: "0" }),
      session.start({}, { CLAUDE_CODE_SESSION_ATTENDED: undefined }),
      session.start({}, { CLAUDE_CODE_ENTRYPOINT: "claude-vscode" }),
      session.start({}, { WATCHBILL_DISABLE: "1" }),
      session.start({ cwd: join(session.home, "private") }),
      session.start({ agent_id: "a" }),
      session.start({ session_id: 7 }),
    ];
    for (const { ended } of waiters) context.expect(await ended).toEqual(QUIET);
    context.expect(session.requests).toEqual([]);
  });

  test("gives way to a newer one, even of another session, and takes no wake from it", async (context) => {
    const session = await openSession(context);
    const older = session.start();
    const held = await session.next("/hooks/wait");
    const newer = session.start({ session_id: "s2", hook_event_name: "SessionStart" });
    const newest = await session.next("/hooks/wait");
    held.answer({ next: "take" });
    context.expect(await older.ended).toEqual(QUIET);
    newest.answer({ next: "take" });
    const taken = await session.next("/hooks/wake");
    context.expect(taken.body).toMatchObject({ sessionId: "s2" });
    taken.answer({ text: WAKE });
    context.expect(await newer.ended).toEqual(WOKEN);
  });

  test.for(["kill -9", "another session", "a signal"])(
    "ends while the server is silent, after %s",
    async (cause, context) => {
      const session = await openSession(context);
      const { child, ended } = session.start();
      await session.next("/hooks/wait");
      if (cause === "kill -9") session.claude.kill("SIGKILL");
      else if (cause === "a signal") child.kill();
      else session.record("idle", "s2");
      context.expect(await ended).toEqual(QUIET);
    },
  );

  test("outlasts a server that has not heard of a resume, and leaves a wake until a dialog has closed", async (context) => {
    const session = await openSession(context);
    session.record("waiting");
    const { ended } = session.start({ hook_event_name: "SessionStart" });
    (await session.next("/hooks/wait")).answer({ next: "stop" });
    (await session.next("/hooks/wait")).answer({ next: "take" });
    const third = await session.next("/hooks/wait");
    session.record("idle");
    third.answer({ next: "take" });
    (await session.next("/hooks/wake")).answer({ text: WAKE });
    context.expect(await ended).toEqual(WOKEN);
  });

  test("sends what the session's hooks could not, and reports a turn that has ended without a stop", async (context) => {
    const session = await openSession(context);
    session.record("idle");
    const report = { harness: "claude-code", sessionId: "s1", moment: "start" } as const;
    openSpool({ HOME: session.home }, "machine").add({
      call: { event: "SessionStart", cwd: null, transcriptPath: null, report },
    });
    session.start({ hook_event_name: "UserPromptSubmit", prompt: WAKE });
    await session.next("/hooks/wait");
    const spooled = await session.next("/hooks");
    context.expect(spooled.body).toMatchObject({ ...report, spooledAt: context.expect.any(String) });
    spooled.answer({});
    const { body } = await session.next("/hooks");
    context.expect(body).toEqual({ harness: "claude-code", sessionId: "s1", moment: "idle", mute: true });
  });
});
