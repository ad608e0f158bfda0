import type { Action } from "@/lib/db/types";
import { delegationProgress } from "@/lib/delegation/progress";
import { deadlineOf } from "./deadline";
import { type ActionKind, type ActionView, delegationModeSchema } from "./views";

const nameOnly = { select: { name: true } } as const;
export const WITH_SEATS = { seat: nameOnly, target: nameOnly } as const;

export type ActionWithSeats = Action & { seat: { name: string }; target: { name: string } };

type Wording = Partial<Record<ActionView["state"], (seat: string) => string>>;

const PROGRESS: Record<Exclude<ActionKind, "delegate">, Wording> = {
  recover: {
    queued: (seat) => `The brief is waiting for ${seat} to be woken, run a hook or call recover_context.`,
    delivered: (seat) => `${seat} has received the brief, and has not acknowledged it yet.`,
    done: (seat) => `${seat} acknowledged the brief.`,
    expired: (seat) => `The brief never reached ${seat}.`,
  },
  refresh: {
    queued: (seat) => `${seat} has not been asked yet.`,
    delivered: (seat) => `${seat} has been asked to reread its task and files, and sum up.`,
    done: (seat) => `${seat} has finished the turn in which it was asked.`,
    expired: (seat) => `The request never reached ${seat}.`,
  },
  checkpoint: {
    queued: (seat) => `${seat} has not been asked yet.`,
    delivered: (seat) => `${seat} has been asked for a checkpoint.`,
    done: (seat) => `${seat} saved a checkpoint.`,
  },
  compact: {
    queued: (seat) => `Waiting for ${seat} to be idle, and to have had its earlier mail.`,
    delivered: () => "Its harness has been told to compact. The transcript shows no boundary yet.",
    done: () => "Its transcript shows the compaction.",
    expired: (seat) => `${seat} could not be told to compact in time. Nothing was compacted.`,
    "not-observed": () =>
      "Not observed: its harness was told to compact, and the transcript shows no boundary.",
  },
  wake: {
    queued: (seat) => `Waiting to wake ${seat}.`,
    expired: (seat) => `${seat} could not be woken in time.`,
  },
};

function progressOf(action: ActionWithSeats): string {
  const kind = action.kind as ActionKind;
  if (kind === "delegate") return delegationProgress(action);
  return PROGRESS[kind][action.state as ActionView["state"]]?.(action.target.name) ?? "Cancelled.";
}

/** A compaction cannot be called back once its harness is being told. */
export function isCancellable({ kind, state, stage }: Action): boolean {
  return state === "queued"
    ? kind !== "compact" || stage === null
    : state === "delivered" && kind !== "compact";
}

export function presentAction(action: ActionWithSeats): ActionView {
  const kind = action.kind as ActionView["kind"];
  const state = action.state as ActionView["state"];
  return {
    id: action.id,
    kind,
    state,
    seat: action.seat.name,
    to: kind === "delegate" ? action.target.name : null,
    mode: kind === "delegate" ? delegationModeSchema.parse(action.mode ?? "seat") : null,
    sessionId: action.sessionId,
    requestedBy: action.requestedBy,
    detail: action.detail ?? progressOf(action),
    recoveryId: action.recoveryId,
    checkpointId: action.checkpointId,
    messageId: action.messageId,
    createdAt: action.createdAt.toISOString(),
    deliveredAt: action.deliveredAt?.toISOString() ?? null,
    finishedAt: action.finishedAt?.toISOString() ?? null,
    expiresAt: deadlineOf(action)?.toISOString() ?? null,
    cancellable: isCancellable(action),
  };
}
