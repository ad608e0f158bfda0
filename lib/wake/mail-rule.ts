import type { Context } from "@/lib/core/context";
import type { Reader } from "@/lib/db/types";
import { liveSince } from "@/lib/seats/presence";
import { isAcknowledgement } from "./acknowledgement";

export interface Posting {
  priority: "low" | "normal" | "high";
  body: string;
  tags: readonly string[];
  broadcast: boolean;
  toSelf: boolean;
  isTask: boolean;
  wakeSuppressed: boolean;
}

/** How long a message waits for others to share its wake. */
const GATHER_MS = { high: 0, normal: 2000, low: 60_000 };

/** From when a message's recipients are to be woken for it. Null if it wakes nobody. */
export function wakeTimeOf(posting: Posting, sentAt: Date): Date | null {
  const { priority, broadcast, toSelf, isTask, wakeSuppressed } = posting;
  if (wakeSuppressed || toSelf || (broadcast && priority !== "high")) return null;
  if (!isTask && isAcknowledgement(posting)) return null;
  return new Date(sentAt.getTime() + GATHER_MS[priority]);
}

/** How many wakes in a row led to what the caller sends now. */
export async function hopsOf(db: Reader, { caller, now }: Context): Promise<number> {
  if (caller.kind !== "seat") return 0;
  const woken = await db.seatWake.findUnique({ where: { seatId: caller.id } });
  return (woken?.deliveredAt && woken.deliveredAt > liveSince(now()) && woken.hops) || 0;
}
