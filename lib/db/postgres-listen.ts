import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { log } from "@/lib/core/log";
import type { Hear } from "./bell";
import { connectAlone, hangUp } from "./postgres-connect";

const CHANNEL = "watchbill";
/** Delivered if and when its transaction commits. */
export const NOTIFY = `pg_notify('${CHANNEL}', '')`;

const TEST_EVERY_MS = 60_000;
const ECHO_WITHIN_MS = 5000;
const RECONNECT_MS = 500;
const DEAF_POLL_MS = 200;

/**
 * LISTEN, with a poll for as long as that is not known to work: while it connects, and behind a pooler in
 * transaction mode, which accepts the statement and delivers nothing. `notify` must use another connection.
 */
export function hearPostgres(config: pg.ClientConfig, notify: () => Promise<unknown>): Hear {
  return (ring) => {
    const stopped = new AbortController();
    let poll: NodeJS.Timeout | undefined;
    let warned = false;

    function setDeaf(deaf: boolean): void {
      if (deaf === (poll !== undefined)) return;
      clearInterval(poll);
      poll = deaf ? setInterval(ring, DEAF_POLL_MS) : undefined;
    }

    /** Returns when the connection is lost, or has stopped delivering. */
    async function listen(): Promise<void> {
      const lost = new AbortController();
      const { signal } = lost;
      const end = (): void => lost.abort();
      const client = await connectAlone(config, end);
      stopped.signal.addEventListener("abort", end);
      let heard = 0;
      client.on("notification", () => {
        heard++;
        setDeaf(false);
        ring();
      });
      try {
        await client.query(`LISTEN ${CHANNEL}`);
        while (!stopped.signal.aborted) {
          const before = heard;
          await notify();
          await sleep(ECHO_WITHIN_MS, null, { signal });
          // After a stall, timers run before the socket is read.
          await setImmediate();
          if (heard === before && heard > 0) return;
          if (heard === 0 && !warned) {
            warned = true;
            log.warn(
              "PostgreSQL's notifications do not arrive, as behind a pooler, so changes are polled for",
            );
          }
          await sleep(TEST_EVERY_MS, null, { signal });
        }
      } finally {
        stopped.signal.removeEventListener("abort", end);
        client.removeAllListeners("notification");
        hangUp(client);
      }
    }

    async function keepListening({ signal }: AbortController): Promise<void> {
      while (!signal.aborted) {
        setDeaf(true);
        // An outage is reported by whoever needs the database.
        await listen().catch(() => {});
        await sleep(RECONNECT_MS, null, { signal }).catch(() => {});
      }
    }

    void keepListening(stopped);
    return () => {
      stopped.abort();
      setDeaf(false);
    };
  };
}
