import { z } from "zod";
import { advanceActions } from "@/lib/actions/progress";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import type { Reader } from "@/lib/db/types";
import { moveLaneWithTask } from "@/lib/delegation/accept";
import { CORRESPONDENTS, mailboxOf } from "./address";
import { getOwnMessage, messageIdSchema } from "./find";
import { presentTask, taskSchema } from "./present";
import { recordMessageChange } from "./read-state";
import { movesOpenTo, rolesOf, type TaskState, taskStateOf, taskStateSchema } from "./task-rules";

/** What the answer to a delegation means for its action. */
const ACTION_AFTER: Partial<Record<TaskState, "done" | "failed" | "cancelled">> = {
  Working: "done",
  Rejected: "failed",
  Canceled: "cancelled",
};

async function takenBy(db: Reader, assigneeId: string | null): Promise<string> {
  const seat = await db.seat.findFirst({ where: { id: assigneeId ?? "" }, select: { name: true } });
  return `${seat ? `@${seat.name}` : "Another seat"} has taken this task.`;
}

/** Being too late is an answer, not a mistake of the caller's. */
function tooLate(reason: string): { success: false; rowsAffected: 0; reason: string } {
  return { success: false, rowsAffected: 0, reason };
}

function refuseMove(from: TaskState, to: TaskState, open: readonly TaskState[]): never {
  const remedy = open.length > 0 ? `You can move it to ${open.join(" or ")}.` : "No move is open to you.";
  throw new WatchbillError("conflict", `You cannot move this task from ${from} to ${to}. ${remedy}`);
}

export const transitionTask = defineOperation({
  name: "mail.transitionTask",
  summary:
    "Move a task on. Assignee: Submitted to Working (accept) or Rejected; Working to InputRequired, Completed or Failed. Sender: Submitted to Canceled; InputRequired to Working. The first to start a broadcast task owns it; check success.",
  allow: CORRESPONDENTS,
  input: z.strictObject({
    taskId: messageIdSchema.describe("Its messageId."),
    newState: taskStateSchema,
    expectedCurrentState: taskStateSchema.optional(),
  }),
  output: z.object({
    success: z.boolean(),
    rowsAffected: z.number(),
    task: taskSchema.optional(),
    reason: z.string().optional(),
  }),
  run(ctx, { taskId, newState, expectedCurrentState }) {
    const mailbox = mailboxOf(ctx.caller);
    // Writes run one at a time, so of many claims only the first still finds the task Submitted.
    return ctx.store.write(async (tx) => {
      const message = await getOwnMessage(tx, mailbox, taskId);
      const state = taskStateOf(message, ctx.now());
      if (!state) throw new WatchbillError("invalid_input", `${message.id} is a plain message, not a task.`);
      const roles = rolesOf(message, mailbox);

      if (roles.length === 0) return tooLate(await takenBy(tx, message.taskAssigneeId));
      if (expectedCurrentState && expectedCurrentState !== state) {
        return tooLate(`State mismatch: expected ${expectedCurrentState}, but the task is ${state}.`);
      }
      if ([newState, "Expired", "Canceled"].includes(state)) return tooLate(`The task is already ${state}.`);
      const open = movesOpenTo(roles, state);
      if (!open.includes(newState)) refuseMove(state, newState, open);

      const moved = await tx.message.update({
        where: { seq: message.seq },
        data: { taskState: newState, taskAssigneeId: roles.includes("candidate") ? mailbox : undefined },
      });
      if (newState === "Working") await moveLaneWithTask(tx, ctx, message.id);
      const outcome = ACTION_AFTER[newState];
      if (outcome) await advanceActions(tx, ctx, { messageId: message.id }, outcome);
      await recordMessageChange(tx, ctx, message);
      return { success: true, rowsAffected: 1, task: presentTask(moved, ctx.now()) };
    });
  },
});
