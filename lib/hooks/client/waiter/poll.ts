import { setTimeout as sleep } from "node:timers/promises";
import type { ProcessState } from "@/lib/harnesses/hook-dialect";
import { wakeIdIn } from "@/lib/wake/marker";
import type { TakenWake, WaitAnswer, WaiterRequest } from "@/lib/wake/protocol";
import type { Line } from "../line";

/** Longer than the server holds a request. */
const POLL_WITHIN_MS = 60_000;
const TAKE_WITHIN_MS = 10_000;
/** After an answer that came at once and brought nothing, or after none. */
const PAUSE_MS = { first: 200, longest: 5000 };
const HELD_MS = 1000;

export interface Poll {
  session: WaiterRequest;
  /** With the credentials as they are now. */
  line(withinMs: number): Line;
  /** Resolves when there is no longer a session to wait for. */
  ended: Promise<void>;
  isWanted(): Promise<boolean>;
  state(): ProcessState | null;
}

/** Undefined for any failure: a server that is away or refuses now may do neither later. */
async function ask<T>({ line, session }: Poll, path: string, withinMs: number): Promise<T | undefined> {
  try {
    return await line(withinMs).send<T>(path, session);
  } catch {
    return undefined;
  }
}

/** The wake's text, or null when the session no longer needs this waiter. */
export async function pollForWake(poll: Poll): Promise<string | null> {
  const { session, isWanted, state } = poll;
  const ended = new AbortController();
  void poll.ended.finally(() => ended.abort());
  /** Not `Promise.race`, each of which `ended` would hold on to for days. */
  const unlessEnded = <T>(work: Promise<T>): Promise<T | undefined> =>
    new Promise((resolve) => {
      const giveUp = (): void => resolve(undefined);
      if (ended.signal.aborted) return giveUp();
      ended.signal.addEventListener("abort", giveUp);
      void work.then(resolve).finally(() => ended.signal.removeEventListener("abort", giveUp));
    });

  let pause = PAUSE_MS.first;
  while (!ended.signal.aborted && (await isWanted())) {
    const askedAt = Date.now();
    const answer = await unlessEnded(ask<WaitAnswer>(poll, "/hooks/wait", POLL_WITHIN_MS));
    const now = state();
    // The server may not have heard yet that the session was resumed, so the process's own record has the last word.
    if (answer?.next === "stop" && !now) return null;

    const canWake = !now || (now.sessionId === session.sessionId && now.doing !== "dialog");
    if (answer?.next === "take" && canWake && (await isWanted())) {
      // Seen through whatever happens meanwhile, since the server counts it as sent.
      const text = (await ask<TakenWake>(poll, "/hooks/wake", TAKE_WITHIN_MS))?.text;
      if (typeof text === "string" && wakeIdIn(text)) return text;
    }
    if (answer && Date.now() - askedAt >= HELD_MS) pause = PAUSE_MS.first;
    else {
      await unlessEnded(sleep(pause));
      pause = Math.min(pause * 2, PAUSE_MS.longest);
    }
  }
  return null;
}
