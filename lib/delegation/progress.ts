import type { ActionWithSeats } from "@/lib/actions/present";

type Wording = Readonly<Record<string, (receiver: string) => string>>;

const TO_SEAT: Wording = {
  queued: (seat) => `The checkpoint is in ${seat}'s mailbox, unread.`,
  delivered: (seat) => `${seat} has read the checkpoint, and has not answered yet.`,
  done: (seat) => `${seat} accepted the work.`,
  failed: (seat) => `${seat} declined the work.`,
  expired: (seat) => `${seat} never answered.`,
};

const TO_SUBAGENT: Wording = {
  queued: (seat) => `${seat} has not been given the checkpoint yet.`,
  delivered: (seat) => `${seat} has been told to pass the checkpoint on. No sub-agent has started yet.`,
  done: (seat) => `${seat} started a sub-agent.`,
  "not-observed": (seat) => `${seat} ended its turn, and no sub-agent was seen to start.`,
  expired: (seat) => `${seat} was never seen to start a sub-agent.`,
};

/** The stages of a fresh agent's start. Without one, its machine has not taken it up yet. */
const STARTING: Wording = {
  waiting: (seat) => `${seat} is waiting for its machine to start it.`,
  starting: (seat) => `${seat} is starting.`,
  running: (seat) => `${seat} is running, and has not been given the checkpoint yet.`,
};

export function delegationProgress({ mode, stage, state, target }: ActionWithSeats): string {
  const sentence =
    mode === "fresh" && state === "queued"
      ? STARTING[stage ?? "waiting"]
      : (mode === "subagent" ? TO_SUBAGENT : TO_SEAT)[state];
  return sentence?.(target.name) ?? "Cancelled.";
}
