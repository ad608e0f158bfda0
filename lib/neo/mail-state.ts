import { insertRows } from "@/lib/db/insert";
import type { Delivery, Message, Tx } from "@/lib/db/types";
import type { MessageWithDeliveries } from "@/lib/mail/find";

export type Progress = Pick<Delivery, "recipientId" | "listedAt" | "readAt" | "archivedAt">;

/** What can change in a message after it was sent, as a backup has it. */
export interface MailState
  extends Pick<Message, "taskState" | "taskAssigneeId" | "retractedAt" | "originSessionId"> {
  deliveries: Progress[];
}

const TIMES = ["listedAt", "readAt", "archivedAt"] as const;
const UNDER_WAY = 1;
const STAGES: Readonly<Record<string, number>> = {
  ...{ Submitted: 0, Unknown: 0 },
  ...{ Working: UNDER_WAY, InputRequired: UNDER_WAY, AuthRequired: UNDER_WAY, Blocked: UNDER_WAY },
};
const ENDED = 2;

/** A task goes back and forth while it is under way, and then only the latest backup can say where it stands. */
function movedOn(from: string | null, to: string | null, latest: boolean): boolean {
  if (from === null || to === null || from === to) return false;
  const [before, after] = [STAGES[from] ?? ENDED, STAGES[to] ?? ENDED];
  return after > before || (latest && after === UNDER_WAY && before === UNDER_WAY);
}

function gained<Key extends string, Value>(
  known: Record<Key, Value | null>,
  found: Record<Key, Value | null>,
  keys: readonly Key[],
): Partial<Record<Key, Value>> {
  const gains: Partial<Record<Key, Value>> = {};
  for (const key of keys) if (known[key] === null && found[key] !== null) gains[key] = found[key];
  return gains;
}

/** Carries over what a backup knows and the store does not. Nothing goes back. True if anything changed. */
export async function catchUp(
  tx: Tx,
  known: Omit<MessageWithDeliveries, "body">,
  state: MailState,
  latest: boolean,
): Promise<boolean> {
  const { seq: messageSeq } = known;
  const { taskState, taskAssigneeId } = state;
  const data = {
    ...gained<"retractedAt", Date>(known, state, ["retractedAt"]),
    ...gained<"originSessionId", string>(known, state, ["originSessionId"]),
    ...(movedOn(known.taskState, taskState, latest) && { taskState, taskAssigneeId }),
  };
  let changed = Object.keys(data).length > 0;
  if (changed) await tx.message.updateMany({ where: { seq: messageSeq }, data });
  for (const progress of state.deliveries) {
    const { recipientId } = progress;
    const delivery = known.deliveries.find((one) => one.recipientId === recipientId);
    const gains = delivery && gained<(typeof TIMES)[number], Date>(delivery, progress, TIMES);
    if (!gains) await insertRows(tx, "Delivery", [{ ...progress, messageSeq }]);
    else if (Object.keys(gains).length === 0) continue;
    else await tx.delivery.updateMany({ where: { recipientId, messageSeq }, data: gains });
    changed = true;
  }
  return changed;
}
