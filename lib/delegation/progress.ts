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

/** While it is queued: why its receiver is not woken, or how far a fresh agent's start has got. */
const STAGES: Wording = {
  red: (seat) =>
    `The checkpoint is in ${seat}'s mailbox, unread. It is not woken for new work while it is red.`,
  benched: (seat) =>
    `The checkpoint is in ${seat}'s mailbox, unread. It is not woken for new work while it is benched.`,
  waiting: (seat) => `${seat} is waiting for its machine to start it.`,
  paused: (seat) => `${seat} will be started when wakes are no longer paused.`,
  running: (seat) => `${seat} is starting.`,
};

export function delegationProgress({ mode, stage, state, target }: ActionWithSeats): string {
  const usual = (mode === "subagent" ? TO_SUBAGENT : TO_SEAT)[state];
  const sentence = (state === "queued" && STAGES[stage ?? ""]) || usual;
  return sentence?.(target.name) ?? "Cancelled.";
}
