import type { Connection } from "@/lib/client/connection";
import { request } from "@/lib/client/request";
import { messageOf } from "@/lib/core/errors";
import { explain } from "@/lib/machines/client/faults";
import { isOutage, Offline } from "./faults";

export interface Sending {
  /** Below /api/v1. */
  path: string;
  /** Without one it is a GET. */
  body?: object;
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** Throws `Offline` for an outage, and `Refused` for what is wrong with this request alone. */
export type Send = <T>(sending: Sending) => Promise<T>;

export interface Wire {
  send: Send;
  /** Ends the requests under way, and refuses others. */
  cut(): void;
}

export function openWire(server: Connection): Wire {
  const underWay = new Set<AbortController>();
  let isCut = false;
  return {
    async send<T>({ path, body, timeoutMs, signal }: Sending) {
      if (isCut || signal?.aborted) throw new Offline("The collector is stopping.");
      const ending = new AbortController();
      const end = (): void => ending.abort();
      underWay.add(ending);
      signal?.addEventListener("abort", end);
      try {
        return await request<T>(server, body ? "POST" : "GET", path, body, timeoutMs, ending.signal);
      } catch (cause) {
        throw isOutage(cause) ? new Offline(messageOf(explain(server.url, cause)), { cause }) : cause;
      } finally {
        underWay.delete(ending);
        signal?.removeEventListener("abort", end);
      }
    },
    cut() {
      isCut = true;
      for (const ending of underWay) ending.abort();
    },
  };
}
