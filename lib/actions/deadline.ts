import type { Action } from "@/lib/db/types";
import type { ActionKind } from "./views";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

/** How long each may wait to be delivered, and then to be finished. */
const PATIENCE_MS: Record<ActionKind, { queued: number; delivered: number }> = {
  recover: { queued: 24 * HOUR, delivered: HOUR },
  refresh: { queued: HOUR, delivered: HOUR },
  checkpoint: { queued: 3 * MINUTE, delivered: 5 * MINUTE },
  delegate: { queued: 24 * HOUR, delivered: 24 * HOUR },
  compact: { queued: 30 * MINUTE, delivered: MINUTE },
  wake: { queued: 10 * MINUTE, delivered: 0 },
};

/** Summarising a full context takes minutes. */
const BEGUN_COMPACTION_MS = 10 * MINUTE;

/** When Watchbill stops waiting for it. Null once it has finished. */
export function deadlineOf({ kind, state, stage, createdAt, deliveredAt }: Action): Date | null {
  const { queued, delivered } = PATIENCE_MS[kind as ActionKind];
  if (state === "queued") return new Date(createdAt.getTime() + (stage === "unaskable" ? 0 : queued));
  if (state !== "delivered") return null;
  return new Date(
    (deliveredAt ?? createdAt).getTime() + (stage === "begun" ? BEGUN_COMPACTION_MS : delivered),
  );
}
