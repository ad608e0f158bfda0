import { setTimeout as sleep } from "node:timers/promises";
import type { ProcessState } from "@/lib/harnesses/hook-dialect";

const LOOK_EVERY_MS = 1000;
/** The harness writes its record a moment after it starts a hook, so one look proves nothing. */
const LOOKS_TO_BELIEVE = 2;
const CATCH_UP_EVERY_LOOKS = 5;

export interface Watch {
  sessionId: string;
  /** The waiter was started by the prompt that opens a turn. */
  inTurn: boolean;
  /** False once the process has ended, or has a newer waiter. */
  isWanted(): Promise<boolean>;
  state(): ProcessState | null;
  /**
   * Called now and then while the session is idle, when no hook runs. `turnEnded`: a turn has ended without a stop,
   * which would have started a newer waiter. Resolves with whether the server has been told.
   */
  catchUp(turnEnded: boolean): Promise<boolean>;
}

/** Resolves when there is no longer a session to wait for. */
export async function watchSession({ sessionId, inTurn, isWanted, state, catchUp }: Watch): Promise<void> {
  let [turnIsOpen, resting, movedOn] = [inTurn, 0, 0];
  let catchingUp = false;
  while (movedOn < LOOKS_TO_BELIEVE) {
    await sleep(LOOK_EVERY_MS);
    if (!(await isWanted())) return;
    const now = state();
    movedOn = now && now.sessionId !== sessionId ? movedOn + 1 : 0;
    resting = now?.doing === "nothing" && movedOn === 0 ? resting + 1 : 0;
    turnIsOpen ||= now?.doing === "turn";
    if (catchingUp || resting % CATCH_UP_EVERY_LOOKS !== LOOKS_TO_BELIEVE) continue;
    const turnEnded = turnIsOpen;
    [catchingUp, turnIsOpen] = [true, false];
    void catchUp(turnEnded).then((told) => {
      catchingUp = false;
      turnIsOpen ||= turnEnded && !told;
    });
  }
}
