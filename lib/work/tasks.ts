import { fromJson } from "@/lib/db/json";
import type { Reader } from "@/lib/db/types";
import { taskStateOf } from "@/lib/mail/task-rules";

export const HANDED_TAG = "next-work";

/** An issue that an operator has handed to a seat, whose task has not ended. */
export interface Handed {
  ref: string;
  seatId: string;
  messageId: string;
  at: Date;
}

export async function handedIssues(db: Reader, now: Date): Promise<Handed[]> {
  const tasks = await db.message.findMany({
    where: {
      taskState: { in: ["Submitted", "Working", "InputRequired"] },
      retractedAt: null,
      senderKind: { not: "seat" },
    },
    select: {
      id: true,
      tags: true,
      refs: true,
      sentAt: true,
      taskState: true,
      taskExpiresAt: true,
      taskAssigneeId: true,
    },
  });
  const handed = tasks.flatMap((task) => {
    const [ref] = fromJson<string[]>(task.refs);
    const standing =
      fromJson<string[]>(task.tags).includes(HANDED_TAG) && taskStateOf(task, now) !== "Expired";
    return standing && ref && task.taskAssigneeId
      ? { ref, seatId: task.taskAssigneeId, messageId: task.id, at: task.sentAt }
      : [];
  });
  if (handed.length === 0) return [];

  // A seat that finishes the lane, or gives it up, may forget its task.
  const ended = await db.laneClaim.findMany({
    where: {
      seatId: { in: handed.map(({ seatId }) => seatId) },
      endedAt: { gte: new Date(Math.min(...handed.map(({ at }) => at.getTime()))) },
    },
  });
  return handed.filter(
    ({ ref, seatId, at }) =>
      !ended.some(
        (claim) =>
          claim.seatId === seatId &&
          `${claim.laneRepo}#${claim.laneNumber}` === ref &&
          Number(claim.endedAt) >= at.getTime(),
      ),
  );
}
