import { setTimeout as sleep } from "node:timers/promises";
import type { Env } from "@/lib/core/context";
import type { Carrier } from "@/lib/courier/carrier";
import { type Screen, type Sight, typeIntoPane } from "@/lib/courier/tmux";
import type { Reach } from "@/lib/hooks/client/reach";
import type { Order, Outcome } from "@/lib/wake/protocol";
import { draftOn } from "./composer";
import { withDaemon } from "./control";
import { obstacleInDaemon } from "./daemon-thread";
import { type LastTurn, lastTurnIn } from "./last-turn";
import { CLOSED, IN_TURN, JUST_INTERRUPTED, MOVED_ON, QUEUE_HELD, SENT } from "./outcomes";
import { isHeld, threadsBeside } from "./own-process";
import { type Queueing, queueMessage } from "./queue";
import { mayReplace } from "./succession";

interface Errand extends Queueing {
  order: Order;
  reach: Reach;
  lastTurn: LastTurn;
}

/** An order can follow the Stop hook so closely that its turn has not ended yet. */
const ENDING = { looks: 15, everyMs: 100 };
/** Whoever pressed Escape is probably about to say why. */
const AFTER_INTERRUPT_MS = 30_000;
const NO_DAEMON = new Set<unknown>(["ENOENT", "ECONNREFUSED"]);

async function settledTurn({ transcriptPath }: Reach): Promise<LastTurn> {
  for (let looks = 1; ; looks++) {
    const turn = await lastTurnIn(transcriptPath);
    if (turn.state !== "running" || looks === ENDING.looks) return turn;
    await sleep(ENDING.everyMs);
  }
}

function throughDaemon(errand: Errand): Promise<Outcome> {
  const { order, threadId, text, harnessHome, lastTurn } = errand;
  return withDaemon(harnessHome, async (call): Promise<Outcome> => {
    const obstacle = await obstacleInDaemon(call, threadId, lastTurn.at);
    if (obstacle) return obstacle;
    // After an interrupt, Codex leaves its queue alone until a turn has been started.
    if (order.kind === "wake" && lastTurn.state !== "interrupted") return queueMessage(errand);
    const accepted = await (order.kind === "compact"
      ? call("thread/compact/start", { threadId })
      : call("turn/start", { threadId, input: [{ type: "text", text }] }));
    return accepted ? SENT : { result: "failed", detail: "Codex's daemon refused the request." };
  }).catch(({ code }: NodeJS.ErrnoException) =>
    NO_DAEMON.has(code) ? CLOSED : { result: "failed", detail: "Codex's daemon did not answer." },
  );
}

/** A terminal's keys surely go to this thread only while it holds no other. */
async function obstacleInTerminal({ reach, harnessHome, threadId }: Errand): Promise<Outcome | undefined> {
  if (!(await isHeld(reach, harnessHome, threadId))) return CLOSED;
  if ((await threadsBeside(reach, threadId)).length > 0) return MOVED_ON;
  return (await lastTurnIn(reach.transcriptPath)).state === "running" ? IN_TURN : undefined;
}

function throughPane(errand: Errand): Promise<Outcome> | undefined {
  const { order, reach, pid, env } = errand;
  if (!reach.tmux || pid === undefined) return undefined;
  const look = async (screen: Screen): Promise<Sight> => ({
    draft: draftOn(screen),
    obstacle: await obstacleInTerminal(errand),
  });
  const text = order.kind === "compact" ? "/compact" : order.text;
  return typeIntoPane({ tmux: reach.tmux, pid, env, look, text });
}

async function outsideDaemon(errand: Errand): Promise<Outcome> {
  const { order, reach, harnessHome, threadId, lastTurn } = errand;
  if (order.route === "tmux") return throughPane(errand) ?? CLOSED;
  if (!(await isHeld(reach, harnessHome, threadId))) return CLOSED;
  if (lastTurn.state === "running") return IN_TURN;
  if (lastTurn.state === "interrupted") return throughPane(errand) ?? QUEUE_HELD;
  const replaced = (await threadsBeside(reach, threadId)).some(mayReplace(threadId, lastTurn.at));
  return replaced ? MOVED_ON : queueMessage(errand);
}

export const codexCarrier: Carrier = async (order: Order, reach: Reach, env: Env): Promise<Outcome> => {
  const { sessionId: threadId, text } = order;
  const { harnessHome, pid } = reach;
  // `codex queue` would take anything but an id for a session's name.
  if (!threadId || !/^[\da-f][\da-f-]{35}$/.test(threadId) || !harnessHome) return CLOSED;
  const lastTurn = await settledTurn(reach);
  if (lastTurn.state === "interrupted" && Date.now() - lastTurn.at < AFTER_INTERRUPT_MS)
    return JUST_INTERRUPTED;
  const errand = { order, reach, lastTurn, threadId, text, harnessHome, pid, env };
  return reach.routes.includes("codex-control") ? throughDaemon(errand) : outsideDaemon(errand);
};
