import { type Connection, locateServer } from "@/lib/client/connection";
import { isExcluded } from "@/lib/client/excluded";
import { type LocalSettings, readLocalSettings, type SettingsReading } from "@/lib/client/local-settings";
import type { Env } from "@/lib/core/context";
import { messageOf } from "@/lib/core/errors";
import type { HookDialect } from "@/lib/harnesses/hook-dialect";
import type { Snapshot } from "../snapshot-model";
import type { Errands } from "./errands";
import { exchange } from "./exchange";
import { type Line, openLine, Refusal } from "./line";
import { type Call, callIn, missedCalls, readPayload, replyTo } from "./payload";
import { keepReach } from "./reach";
import { replaySpool } from "./replay";
import { dropSnapshot, isThrottled, removeOldSessions, waitingSnapshot } from "./session-files";
import { noteHookFault, openSpool, type Spool } from "./spool";

export interface HookRun {
  harness: string;
  dialect: HookDialect;
  input: string;
  env: Env;
  /** When to give up on a server that has not answered yet, in epoch milliseconds. */
  firstAnswerBy: number;
  /** Loads what an ordinary call has no time for. */
  errands(): Promise<Errands>;
  /** Resolves once the harness has it. */
  print(reply: string): Promise<void>;
}

interface Occasion extends HookRun {
  call: Call;
  settings: LocalSettings;
  spool: Spool;
}

/** What is left of other sessions' reports waits for a later call. */
const DRAIN_MS = 700;
/** The collector may be sending this session's spooled compaction, without which the server would not know that a brief is due. */
const OWN_REPORTS_WAIT_MS = 800;
/** A wake's turn is for what the server has to tell. The server was there a moment ago, and no person is waiting. */
const EXTRA_FOR_WAKE_MS = 4500;

export function connectionOf({ env, dialect }: Pick<HookRun, "env" | "dialect">): Connection {
  if (dialect.ownEnvironment) return locateServer(env, "machine");
  try {
    return locateServer({ ...env, WATCHBILL_TOKEN: undefined }, "machine");
  } catch {
    return locateServer(env, "machine");
  }
}

export function isLeftAlone(
  { env, dialect }: Pick<HookRun, "env" | "dialect">,
  call: Call,
  local: SettingsReading,
): boolean {
  const folders = [call.cwd ?? process.cwd(), env[dialect.startFolderVariable ?? ""]];
  return folders.some((folder) => folder && isExcluded(env, local, folder));
}

export function spoolOf({ env, dialect }: Pick<HookRun, "env" | "dialect">): Spool {
  // A token's first characters are no secret: the Settings page shows them.
  return openSpool(
    env,
    (dialect.ownEnvironment && env.WATCHBILL_TOKEN?.slice(0, 9).replace(/\W/g, "")) || "machine",
  );
}

export async function drain(
  line: Line,
  { spool, call, errands }: Pick<Occasion, "spool" | "call" | "errands">,
): Promise<void> {
  const until = Date.now() + DRAIN_MS;
  const waitsUntil = Date.now() + OWN_REPORTS_WAIT_MS;
  for (;;) {
    const waiting = spool.entries(call);
    await replaySpool(line, errands, waiting, ({ own }) => own || Date.now() <= until);
    if (!waiting.some(({ own }) => own) || Date.now() > waitsUntil) return;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

async function converse(occasion: Occasion, snapshot: Snapshot | undefined): Promise<void> {
  const { call, env, spool, settings, errands } = occasion;
  const extra = call.report.wakeId ? EXTRA_FOR_WAKE_MS : 0;
  const line = openLine(connectionOf(occasion), occasion.firstAnswerBy + extra);
  await drain(line, occasion);
  for (const missed of missedCalls(call)) await exchange(line, errands, missed, {});
  const { telling } = await exchange(line, errands, call, { snapshot, budget: settings.budget }, env);
  // Checked on both sides, since a stop that is held up twice can loop for ever.
  if (typeof telling?.text !== "string" || call.report.mute) return;

  await occasion.print(replyTo(call, occasion.dialect, telling.text));
  if (snapshot && telling.hasBrief) dropSnapshot(env, call);
  const receipt = {
    harness: call.report.harness,
    sessionId: call.report.sessionId,
    receipt: telling.receipt,
  };
  await line.send("/hooks/receipts", receipt).catch(() => spool.add({ receipt }));
}

async function handle(occasion: Occasion): Promise<void> {
  const { call, dialect, env, settings, errands } = occasion;
  const { moment, source, subagent, mute } = call.report;
  const compacted = call.unannounced === "compact";
  // Its transcript still holds what was said before. The agent gets the brief even if this fails.
  if (compacted) await (await errands()).keepSnapshot(env, call, settings).catch(() => {});
  const briefable = !mute && (moment === "start" || (compacted && moment !== "stop"));
  const snapshot = briefable || (!mute && dialect.briefsInTurn) ? waitingSnapshot(env, call) : undefined;
  const wantsFallback = briefable && (snapshot || compacted || source === "compact");
  // Beside the request, so that neither eats the other's time. A failure here surfaces when it is awaited.
  const local = (async () => {
    if (moment === "pre-compact" && !subagent) await (await errands()).keepSnapshot(env, call, settings);
    else if (wantsFallback) await errands();
  })();
  const [reported] = await Promise.allSettled([converse(occasion, snapshot), local]);

  if (reported.status === "rejected") {
    if (wantsFallback) {
      await occasion.print(
        replyTo(
          call,
          dialect,
          (await errands()).degradedBrief(snapshot, messageOf(reported.reason), settings.budget),
        ),
      );
      dropSnapshot(env, call);
    }
    const unsent = reported.reason instanceof Refusal ? [] : [...missedCalls(call), call];
    for (const each of unsent) occasion.spool.add({ call: each });
    throw reported.reason;
  }
  await local;
  if (moment === "start") removeOldSessions(env);
}

/** Never throws: whatever goes wrong, the agent works on. */
export async function runHook(run: HookRun): Promise<void> {
  const { harness, dialect, input, env } = run;
  try {
    const payload = readPayload(input);
    const given = callIn(payload, harness, dialect, env);
    if (!given) return;
    const local = readLocalSettings(env);
    if (isLeftAlone(run, given, local)) return;
    const call = dialect.amend?.(given, payload, env) ?? given;
    if (isThrottled(env, call)) return;
    // A session that cannot be reached is still reported.
    call.report.routes = await keepReach(env, dialect, call).catch(() => []);
    await handle({ ...run, call, settings: local.settings, spool: spoolOf(run) });
    noteHookFault(env, null);
  } catch (error) {
    try {
      noteHookFault(env, messageOf(error));
    } catch {
      // With its own folder unwritable, there is nowhere left to say so.
    }
  }
}
