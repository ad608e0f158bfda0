import type { Session, SessionHook } from "@/lib/db/types";

/** Hooks fire at every turn and most tool calls, so this much work without one means that they have stopped. */
const HOOKS_LAPSE_MS = 10 * 60_000;
/** A harness still writes its last records after it has said that the session is over. */
const LAST_WRITES_MS = 5000;

export function hooksKeepUp(hook: Pick<SessionHook, "heardAt"> | null, activeAt: Date): boolean {
  return hook !== null && activeAt.getTime() - hook.heardAt.getTime() < HOOKS_LAPSE_MS;
}

type Activity = Pick<Session, "activity" | "lastActivityAt">;

/** Writes lag hooks, so the transcript's word stands only if it is the later. `workedAt` is when it was said. */
export function laterActivity(
  recorded: Activity,
  workedAt: number | null,
  hook: SessionHook | null,
): Activity {
  if (!hook) return recorded;
  const reportedAt = hook.activityAt.getTime();
  const overtaken = (workedAt ?? 0) > reportedAt + (hook.activity === "ended" ? LAST_WRITES_MS : 0);
  return {
    activity: overtaken ? recorded.activity : hook.activity,
    lastActivityAt: new Date(Math.max(recorded.lastActivityAt.getTime(), reportedAt)),
  };
}
