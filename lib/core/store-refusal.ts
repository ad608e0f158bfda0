import { isWatchbillError, WatchbillError } from "./errors";
import { isOutage, OUTAGE_MESSAGE } from "./outage";

/** By SQLite's result codes and PostgreSQL's SQLSTATEs. A quota or a limit on a file's size is an IOERR. */
const REFUSALS = {
  locked: {
    codes: /^(SQLITE_BUSY.*|55P03)$/,
    message: "Another program is holding the database locked. Nothing was written; try again.",
  },
  full: {
    codes: /^(SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE)|53100)$/,
    message:
      "The database's disk is full, or takes no writes. Nothing was written; free some space and try again.",
  },
};

/** Why the database takes no write for now, whatever the write. */
export type Refusal = keyof typeof REFUSALS;

/** Prisma wraps a driver's error differently for a query, a raw query and a commit. */
interface Wrapped {
  code?: unknown;
  originalCode?: unknown;
  cause?: Wrapped;
  meta?: { driverAdapterError?: Wrapped };
}

const MAX_WRAPPINGS = 6;

export function refusalIn(error: unknown): Refusal | null {
  let layer = error as Wrapped | null | undefined;
  for (let depth = 0; layer && depth < MAX_WRAPPINGS; depth++) {
    const code = String(layer.originalCode ?? layer.code);
    if (REFUSALS.locked.codes.test(code)) return "locked";
    if (REFUSALS.full.codes.test(code)) return "full";
    layer = layer.meta?.driverAdapterError ?? layer.cause;
  }
  return null;
}

/** A refusal in words for the caller, and any other error as it is. */
export function explainRefusal(error: unknown): unknown {
  if (!isWatchbillError(error) && isOutage(error))
    return new WatchbillError("unavailable", OUTAGE_MESSAGE, { cause: error });
  const refusal = isWatchbillError(error) ? null : refusalIn(error);
  return refusal ? new WatchbillError("unavailable", REFUSALS[refusal].message, { cause: error }) : error;
}

/** The fault is the database's and passes, so it says nothing of what was being written. */
export function isStoreDown(error: unknown): boolean {
  return refusalIn(error) !== null || isOutage(error);
}
