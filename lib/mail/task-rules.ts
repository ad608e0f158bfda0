import { z } from "zod";
import type { Message } from "@/lib/db/types";
import { deliveryTo, type MessageWithDeliveries } from "./find";

export const taskStateSchema = z.enum([
  "Submitted",
  "Working",
  "InputRequired",
  "Completed",
  "Canceled",
  "Failed",
  "Rejected",
  "AuthRequired",
  "Unknown",
  "Expired",
  "Blocked",
]);
export type TaskState = z.infer<typeof taskStateSchema>;

/** A candidate has received a broadcast task that nobody has started. */
export type TaskRole = "sender" | "assignee" | "candidate";

const MOVES: Record<TaskRole, Partial<Record<TaskState, TaskState[]>>> = {
  sender: { Submitted: ["Canceled"], InputRequired: ["Working"] },
  assignee: { Submitted: ["Working", "Rejected"], Working: ["InputRequired", "Completed", "Failed"] },
  candidate: { Submitted: ["Working"] },
};

export function rolesOf(message: MessageWithDeliveries, mailbox: string): TaskRole[] {
  const roles: TaskRole[] = [];
  if (message.senderId === mailbox) roles.push("sender");
  if (message.taskAssigneeId === mailbox) roles.push("assignee");
  if (message.taskAssigneeId === null && deliveryTo(message, mailbox)) roles.push("candidate");
  return roles;
}

export function movesOpenTo(roles: readonly TaskRole[], from: TaskState): TaskState[] {
  return roles.flatMap((role) => MOVES[role][from] ?? []);
}

/** A task that nobody started in time has expired, without anything having to write that down. */
export function taskStateOf(
  message: Pick<Message, "taskState" | "taskExpiresAt">,
  now: Date,
): TaskState | null {
  if (message.taskState === null) return null;
  const overdue = message.taskExpiresAt !== null && message.taskExpiresAt <= now;
  return overdue && message.taskState === "Submitted" ? "Expired" : taskStateSchema.parse(message.taskState);
}
