import { setTimeout as sleep } from "node:timers/promises";
import type { ProcessState } from "@/lib/harnesses/hook-dialect";

const LOOK_EVERY_MS = 1000;
/** The harness writes its record a moment after it starts a hook, so one look proves nothing. */
const LOOKS_TO_BELIEVE = 2;

export interface Watch {
  sessionId: string;
  /** The waiter was started by the prompt that opens a turn. */
  inTurn: boolean;
  /** False once the process has ended, or has a newer waiter. */
  isWanted(): Promise<boolean>;
  state(): ProcessState | null;
  /** A turn has ended without a stop, which would have started a newer waiter. */
  onUnreportedEnd(): void;
}

/** Resolves when there is no longer a session to wait for. */
export async function watchSession({
  sessionId,
  inTurn,
  isWanted,
  state,
  onUnreportedEnd,
}: Watch): Promise<void> {
  let [turnIsOpen, resting, movedOn] = [inTurn, 0, 0];
  while (movedOn < LOOKS_TO_BELIEVE) {
    await sleep(LOOK_EVERY_MS);
    if (!(await isWanted())) return;
    const now = state();
    movedOn = now && now.sessionId !== sessionId ? movedOn + 1 : 0;
    resting = now?.doing === "nothing" && movedOn === 0 ? resting + 1 : 0;
    turnIsOpen ||= now?.doing === "turn";
    if (turnIsOpen && resting >= LOOKS_TO_BELIEVE) {
      turnIsOpen = false;
      onUnreportedEnd();
    }
  }
}
