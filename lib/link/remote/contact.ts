import { setTimeout as sleep } from "node:timers/promises";
import { Refused } from "@/lib/client/refused";
import { messageOf } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import { WAIT_MS } from "@/lib/wake/protocol";
import { backOff } from "../back-off";
import type { Answered, Call, News } from "../link";
import { Offline } from "./faults";
import type { Send, Sending } from "./wire";

const LONGEST_PAUSE_MS = 15_000;
/** A mistaken Retry-After must not silence a machine for days. */
const LONGEST_RETRY_AFTER_MS = 10 * 60_000;
const PROBE_MS = 10_000;
const POLL_MS = WAIT_MS + 15_000;
/** After this long in contact, the next failure is a first one. */
const STEADY_MS = 3000;
/** A busy team has news at every moment. */
const BETWEEN_POLLS_MS = 50;

export interface Contact {
  /** Fails at once during an outage, so that only the one probe reaches a server that is in trouble. */
  send: Send;
  /** Why the server cannot be used, or null while it can. */
  fault(): string | null;
  /** Keeps the long poll open until the signal, and after an outage finds the server again. */
  keep(handlers: Handlers, signal: AbortSignal): Promise<void>;
}

interface Handlers {
  /** Whenever the server is found, before anything else is sent. */
  greet(call: Call): Promise<void>;
  hear(news: News): void;
  onOutage(): void;
}

export function callsOver(send: Send): Call {
  return (name, body) => send({ path: `/collector/${name}`, body });
}

function retryAfterOf(error: unknown): number {
  const cause = error instanceof Offline ? error.cause : error;
  return cause instanceof Refused ? Math.min(cause.retryAfterMs, LONGEST_RETRY_AFTER_MS) : 0;
}

export function createContact(overWire: Send): Contact {
  let fault: string | null = "The server has not answered yet.";
  /** Aborted, with the failure as its reason, when this spell of contact is over. */
  let spell = new AbortController();

  async function send<T>(sending: Sending): Promise<T> {
    if (fault !== null) throw new Offline(fault);
    const own = spell;
    try {
      return await overWire<T>(sending);
    } catch (error) {
      if (error instanceof Offline && !own.signal.aborted) {
        fault = error.message;
        own.abort(error);
      }
      throw error;
    }
  }

  function poll(after: number | null): Promise<Answered<"wait">> {
    const timeoutMs = after === null ? PROBE_MS : POLL_MS;
    return overWire({ path: "/collector/wait", body: { after }, timeoutMs, signal: spell.signal });
  }

  async function keep({ greet, hear, onOutage }: Handlers, signal: AbortSignal): Promise<void> {
    signal.addEventListener("abort", () => spell.abort());
    for (let failures = 0; !signal.aborted; ) {
      spell = new AbortController();
      let since = Infinity;
      try {
        let { cursor } = await poll(null);
        await greet(callsOver(overWire));
        if (failures > 0) log.info("the server answers again");
        fault = null;
        since = performance.now();
        hear("reached");
        for (;;) {
          const changed = await poll(cursor);
          cursor = changed.cursor;
          for (const topic of changed.topics) hear(topic);
          await sleep(BETWEEN_POLLS_MS);
        }
      } catch (thrown) {
        if (signal.aborted) return;
        const error: unknown = spell.signal.reason ?? thrown;
        spell.abort();
        if (performance.now() - since > STEADY_MS) failures = 0;
        if (failures++ === 0) log.warn(`spooling until the server can be used: ${messageOf(error)}`);
        fault = messageOf(error);
        onOutage();
        const pauseMs = retryAfterOf(error) + backOff(failures, LONGEST_PAUSE_MS);
        await sleep(pauseMs, null, { signal }).catch(() => {});
      }
    }
  }

  return { send, fault: () => fault, keep };
}
