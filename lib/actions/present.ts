import type { Action } from "@/lib/db/types";
import type { ActionView } from "./views";

const nameOnly = { select: { name: true } } as const;
export const WITH_SEATS = { seat: nameOnly, target: nameOnly } as const;

export type ActionWithSeats = Action & { seat: { name: string }; target: { name: string } };

type Wording = Record<ActionView["state"], (collector: string) => string>;

const PROGRESS: Record<ActionView["kind"], Wording> = {
  recover: {
    queued: (seat) => `The brief is waiting for the next hook of ${seat}, or its call to recover_context.`,
    delivered: (seat) => `${seat} has received the brief, and has not acknowledged it yet.`,
    done: (seat) => `${seat} acknowledged the brief.`,
    failed: (seat) => `The brief did not reach ${seat}.`,
    cancelled: () => "Cancelled.",
    expired: (seat) => `${seat} never acknowledged the brief.`,
  },
  delegate: {
    queued: (seat) => `The checkpoint is in ${seat}'s mailbox, unread.`,
    delivered: (seat) => `${seat} has read the checkpoint, and has not answered yet.`,
    done: (seat) => `${seat} accepted the work.`,
    failed: (seat) => `${seat} declined the work.`,
    cancelled: () => "Cancelled.",
    expired: (seat) => `${seat} never answered.`,
  },
};

export function presentAction(action: ActionWithSeats): ActionView {
  const kind = action.kind as ActionView["kind"];
  const state = action.state as ActionView["state"];
  return {
    id: action.id,
    kind,
    state,
    seat: action.seat.name,
    to: kind === "delegate" ? action.target.name : null,
    requestedBy: action.requestedBy,
    detail: action.detail ?? PROGRESS[kind][state](action.target.name),
    recoveryId: action.recoveryId,
    checkpointId: action.checkpointId,
    messageId: action.messageId,
    createdAt: action.createdAt.toISOString(),
    deliveredAt: action.deliveredAt?.toISOString() ?? null,
    finishedAt: action.finishedAt?.toISOString() ?? null,
  };
}
