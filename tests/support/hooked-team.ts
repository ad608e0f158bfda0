import { realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { asSystem } from "@/lib/core/context";
import { HOOK_DIALECTS } from "@/lib/harnesses/hook-registry";
import { ERRANDS } from "@/lib/hooks/client/errands";
import { runHook } from "@/lib/hooks/client/run";
import { handleRest } from "@/lib/rest/handle";
import { leaveCredentials } from "@/lib/server/local-credentials";
import { restClient } from "./rest";
import { makeCheckout } from "./scene";
import { serveHandler } from "./serve-handler";
import { openTestStore, scratchFolder } from "./store";
import { appendTo, claudeSession, codexSession } from "./transcripts";

type Outage = "down" | "hanging" | "no-receipts" | null;

/** The hook's own code over a real socket to the REST handler, on the real clock, which its spool goes by. */
export async function openHookedTeam(env: Record<string, string> = {}) {
  const opened = await openTestStore(env);
  const runtime = { ...opened.runtime, now: () => new Date() };
  const folder = realpathSync(scratchFolder());
  const checkout = makeCheckout(join(folder, "grid"), "main");
  const requests: string[] = [];
  let outage: Outage = null;
  const { url } = await serveHandler(async (request) => {
    requests.push(new URL(request.url).pathname);
    if (outage === "hanging") return new Promise(() => {});
    const refused = outage === "down" || (outage === "no-receipts" && request.url.endsWith("/receipts"));
    return refused ? new Response("Bad gateway", { status: 502 }) : handleRest(runtime, request);
  });
  await leaveCredentials(asSystem(runtime), url);
  const admin = restClient(runtime, await opened.tokenFor({ kind: "script", role: "admin" }));

  /** Runs the hook once, and returns what it printed. */
  async function runUntil(firstAnswerBy: number, harness: string, input: string, env: object = {}) {
    const printed: string[] = [];
    await runHook({
      harness,
      dialect: HOOK_DIALECTS.get(harness)!,
      input,
      env: { HOME: runtime.env.HOME, WATCHBILL_SYSTEM_ROOT: runtime.env.WATCHBILL_SYSTEM_ROOT, ...env },
      firstAnswerBy,
      errands: async () => ERRANDS,
      print: async (reply) => void printed.push(reply),
    });
    return printed.join("");
  }

  async function run(harness: string, input: string, env?: object) {
    const printed = await runUntil(Date.now() + (outage === "hanging" ? 0 : 30_000), harness, input, env);
    // Presence is written just after the answer. This write queues behind it.
    await opened.store.write(async () => {});
    return printed;
  }

  function agent({ harness = "claude-code", env = {}, cwd = checkout } = {}) {
    const builder = (harness === "codex" ? codexSession : claudeSession)({ cwd });
    const path = join(folder, "transcripts", builder.relativePath);
    let begun = false;
    const write = (...lines: string[]) => {
      appendTo(path, begun ? "" : builder.start(), ...lines);
      begun = true;
    };
    const payload = (event: string, more: object = {}) => ({
      session_id: builder.sessionId,
      transcript_path: path,
      cwd,
      hook_event_name: event,
      ...more,
    });
    const reply = async (event: string, more?: object) =>
      JSON.parse((await run(harness, JSON.stringify(payload(event, more)), env)) || "null");
    /** What the model is given, or null. */
    const hook = async (event: string, more?: object): Promise<string | null> => {
      const answer = await reply(event, more);
      return answer && (answer.reason ?? answer.hookSpecificOutput.additionalContext);
    };
    return {
      ...builder,
      path,
      write,
      payload,
      rawHook: reply,
      hook,
      begin: (source = "startup") => hook("SessionStart", { source }),
      turn: (prompt: string, answer: string, tokens = 20_000) =>
        write(
          builder.prompt(prompt),
          ...[1, 2, 3, 4, 5].map(() => builder.command("npm test")),
          builder.reply(answer, tokens),
        ),
      fail: () => write(...[1, 2, 3].map(() => builder.command("npm test", { failed: true }))),
      async compact() {
        await hook("PreCompact", { trigger: "auto" });
        return hook("SessionStart", { source: "compact" });
      },
      session: async () => (await admin("GET", `/sessions/${builder.sessionId}`)).body,
    };
  }

  return {
    ...opened,
    runtime,
    folder,
    checkout,
    requests,
    admin,
    run,
    runUntil,
    agent,
    setOutage(next: Outage) {
      outage = next;
    },
    settings: (settings: object) =>
      writeFileSync(join(runtime.home, "settings.json"), JSON.stringify(settings)),
    seat: async (name = "grid") => (await admin("GET", `/seats/${name}`)).body,
    mail: (body: string, to = "@grid") => admin("POST", "/messages", { to, subject: "Mail", body }),
    /** As the agent would over MCP, from its own session. */
    async handover(from: { sessionId: string }, name: string, body: string) {
      const machine = restClient(runtime, await opened.tokenFor({ kind: "machine", host: runtime.host }));
      const message = { to: "@me", subject: "Handover", body, taggedConcepts: ["sunset-protocol-handover"] };
      const sent = await machine("POST", "/messages", message, {
        "x-watchbill-session": from.sessionId,
        "x-watchbill-seat": name,
      });
      if (sent.status >= 300) throw new Error(JSON.stringify(sent.body));
    },
  };
}

export const OPTIONS = `${"I looked at the retry code and its tests in some depth. ".repeat(12)}There are three ways:\n\n1. Add jitter to the delay\n2. Cap the queue at fifty\n3. Log each retry\n\nWhich do you want?`;
export const REDIRECT = "Stop work on the uploads and switch to the importer.";
