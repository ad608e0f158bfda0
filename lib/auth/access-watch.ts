import { isDeepStrictEqual } from "node:util";
import { setAlarm } from "@/lib/changes/alarm";
import type { Runtime } from "@/lib/core/context";
import { isWatchbillError, WatchbillError } from "@/lib/core/errors";
import { holderOf } from "./authenticate";
import type { Caller } from "./caller";

/** Most requests are over by then, and so cost nothing more. */
const BEGIN_AFTER_MS = 200;
/** For what no change announces, such as a cookie that runs out. */
const RECHECK_MS = 5 * 60_000;

export interface AccessWatch {
  /** Aborted, with the refusal as its reason, once the credential no longer stands for the same caller. */
  lost: AbortSignal;
  close(): void;
}

/** Renaming a seat changes nobody's rights. */
function rightsOf(caller: Caller): object {
  return { ...caller, name: null };
}

async function followAccess(
  runtime: Runtime,
  headers: Headers,
  holder: Caller,
  closed: AbortSignal,
): Promise<void> {
  const alarm = await setAlarm(runtime.store, ({ topic }) => topic === "settings", closed);
  try {
    while (!closed.aborted) {
      if (alarm.broken()) throw new Error("The change log cannot be read.");
      const now = await holderOf(runtime, headers);
      if (!isDeepStrictEqual(rightsOf(now), rightsOf(holder)))
        throw new WatchbillError("unauthenticated", "Your access has changed. Sign in again.");
      await alarm.sleep(RECHECK_MS);
    }
  } finally {
    alarm.close();
  }
}

/** For as long as a request lasts. Whatever ends a credential records a `settings` change, which every replica hears. */
export function watchAccess(runtime: Runtime, headers: Headers, holder: Caller): AccessWatch {
  const lost = new AbortController();
  const closed = new AbortController();
  const lose = (cause: unknown): void => {
    const message = "The server could not check the credential again. Repeat the request.";
    const refused = isWatchbillError(cause) && cause.code === "unauthenticated";
    lost.abort(refused ? cause : new WatchbillError("unavailable", message, { cause }));
  };
  const begin = (): void => void followAccess(runtime, headers, holder, closed.signal).catch(lose);
  const timer = holder.kind === "anonymous" ? undefined : setTimeout(begin, BEGIN_AFTER_MS).unref();
  return {
    lost: lost.signal,
    close() {
      clearTimeout(timer);
      closed.abort(null);
    },
  };
}
