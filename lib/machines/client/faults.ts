import { Refused } from "@/lib/client/refused";
import { isWatchbillError, WatchbillError } from "@/lib/core/errors";
import { VERSION } from "@/lib/core/version";

export const HOW_TO_ENROL =
  "Get a code under Settings, Machines, or with `watchbill machine add NAME` on the server, and run `watchbill collect --server URL --code CODE`.";

/** A failed request, in words for somebody who is setting up a collector. */
export function explain(url: string, error: unknown): unknown {
  if (!isWatchbillError(error)) return error;
  const reworded = (message: string): WatchbillError =>
    new WatchbillError(error.code, message, { cause: error });
  if (error.code === "unavailable" && error.message.includes("WATCHBILL_URL"))
    return reworded(
      error instanceof Refused
        ? `No Watchbill server answered at ${url}, but something else did, with ${error.status}. Check the address, and that the server runs behind its proxy.`
        : `No Watchbill server answered at ${url}. Check the address, and that this machine can reach it.`,
    );
  if (error.code === "not_found")
    return reworded(
      `${url} takes no collectors, so it is older than this Watchbill (${VERSION}). Update the server.`,
    );
  if (error.code === "unauthenticated" && !error.message.startsWith("There is no token"))
    return reworded(
      `${url} refuses this machine's token: it was revoked, or is another server's. ${HOW_TO_ENROL}`,
    );
  return error;
}
