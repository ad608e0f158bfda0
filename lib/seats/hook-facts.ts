import type { Reader } from "@/lib/db/types";
import type { HookFacts } from "./hook-state";
import { liveSince } from "./presence";

/** For the whole team, even to draw one seat: whose fault a silence is depends on the others. */
export async function readHookFacts(db: Reader, now: Date): Promise<HookFacts> {
  const [installations, hooks] = await Promise.all([
    db.installation.findMany(),
    db.sessionHook.findMany({
      where: { session: { lastActivityAt: { gt: liveSince(now) } } },
      select: {
        sessionId: true,
        heardAt: true,
        session: {
          select: { seatId: true, startedAt: true, harness: true, seat: { select: { host: true } } },
        },
      },
    }),
  ]);
  return {
    installations,
    heard: hooks.map(({ session: { seat, ...session }, ...hook }) => ({ ...hook, ...session, ...seat })),
  };
}
