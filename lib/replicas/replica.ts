import { setMaxListeners } from "node:events";
import type { Runtime } from "@/lib/core/context";
import { messageOf } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import type { Attendance, Roll } from "@/lib/db/types";
import { agreeOnSecret, badgeOf, ONE_SECRET } from "./secret";

/** A standby asks more often, since that is how it takes over. */
const ROLL_EVERY_MS = { leading: 3000, waiting: 1000 };

const SOLE: Attendance = { callRoll: async () => ({ leading: true, others: [] }), leave() {} };

export interface Duties {
  /** This server has taken the lead. The signal ends its term, after which it may get another. */
  lead(term: AbortSignal): void;
  onOtherLeft(): void;
}

export interface Replica {
  /** As of the last roll call. */
  isAlone(): boolean;
  /** The last roll call did not reach the database. */
  isCutOff(): boolean;
  serve(duties: Duties): void;
  leave(): void;
}

/** Takes this server's place among those of its database. On SQLite it is the only one. */
export async function joinReplicas(runtime: Runtime): Promise<Replica> {
  const badge = badgeOf(runtime);
  const attendance = runtime.store.attend?.(badge, loseTouch) ?? SOLE;
  let others: Roll["others"] = [];
  let term: AbortController | null = null;
  let timer: NodeJS.Timeout | undefined;
  let cutOff = false;
  let left = false;

  function stepDown(): void {
    term?.abort();
    term = null;
  }

  function loseTouch(error: unknown = "its connection ended"): void {
    if (!cutOff && !left)
      log.warn({ cause: messageOf(error) }, "lost the database, and will carry on when it is back");
    cutOff = true;
    others = [];
    stepDown();
  }

  function heed(roll: Roll, duties: Duties): void {
    if (cutOff) log.warn("the database is back");
    cutOff = false;
    const before = others;
    others = roll.others;
    const isIn = (list: Roll["others"], id: number): boolean => list.some((other) => other.id === id);
    if (others.some((other) => other.badge !== badge && !isIn(before, other.id))) {
      log.error(`A server with a different secret has connected to this database. ${ONE_SECRET}`);
    }
    if (before.some(({ id }) => !isIn(others, id))) duties.onOtherLeft();
    if (!roll.leading || term) return;
    log.info("this server now does the chores");
    term = new AbortController();
    // Every chore listens for its end.
    setMaxListeners(0, term.signal);
    duties.lead(term.signal);
  }

  async function callRoll(duties: Duties): Promise<void> {
    const roll = await attendance.callRoll(true).catch(loseTouch);
    if (left) return attendance.leave();
    if (roll) heed(roll, duties);
    if (attendance === SOLE) return;
    timer = setTimeout(callRoll, ROLL_EVERY_MS[term ? "leading" : "waiting"], duties).unref();
  }

  function leave(): void {
    left = true;
    clearTimeout(timer);
    stepDown();
    attendance.leave();
  }

  try {
    ({ others } = await attendance.callRoll(false));
    await agreeOnSecret(runtime, attendance);
  } catch (error) {
    leave();
    throw error;
  }
  return {
    isAlone: () => others.length === 0,
    isCutOff: () => cutOff,
    serve: (duties) => void callRoll(duties),
    leave,
  };
}
