import { setTimeout as sleep } from "node:timers/promises";

/** PostgreSQL's for a lost connection, a stop, a start or no room, and Prisma's for the same. */
const CODES = /^(?:08...|57P0[1-5]|25P03|53300|P100[12]|P1017|P2037)$/;
/** The driver gives these no code, and a thread's error arrives without one. */
const MESSAGES = new RegExp(
  [
    "Connection terminated",
    "timeout exceeded when trying to connect",
    "Client has encountered a connection error",
    "Client was closed and is not queryable",
    "Can't reach database server",
    "Server has closed the connection",
    "terminating connection (?:due to|because of)",
    "the database system is ",
  ].join("|"),
);
const MAX_DEPTH = 4;

export const OUTAGE_MESSAGE = "The database does not answer. Try again in a moment.";

interface Shape {
  code?: unknown;
  originalCode?: unknown;
  kind?: unknown;
  message?: unknown;
  cause?: unknown;
  meta?: { driverAdapterError?: unknown };
}

const KINDS: readonly unknown[] = ["DatabaseNotReachable", "ConnectionClosed", "TooManyConnections"];

/** Whether it says that PostgreSQL cannot be reached, which passes, and not that a statement was wrong. */
export function isOutage(error: unknown, depth: number = 0): boolean {
  if (typeof error !== "object" || error === null || depth > MAX_DEPTH) return false;
  const { code, originalCode, kind, message, cause, meta } = error as Shape;
  return (
    CODES.test(String(originalCode ?? code)) ||
    KINDS.includes(kind) ||
    (typeof message === "string" && MESSAGES.test(message.trimEnd().split("\n").at(-1) ?? "")) ||
    isOutage(cause ?? meta?.driverAdapterError, depth + 1)
  );
}

/** Less than it takes for another server to give the work up for lost. */
const OUTLAST = { forMs: 25_000, everyMs: 500 };

/** For noting that something was sent, which would otherwise be sent again. `write` must bear repeating. */
export async function outlastOutage<T>(write: () => Promise<T>): Promise<T> {
  const giveUpAt = performance.now() + OUTLAST.forMs;
  for (;;) {
    try {
      return await write();
    } catch (error) {
      if (!isOutage(error) || performance.now() > giveUpAt) throw error;
      await sleep(OUTLAST.everyMs);
    }
  }
}
