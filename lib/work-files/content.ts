import type { Message } from "@/lib/db/types";
import { taskStateOf } from "@/lib/mail/task-rules";
import { block, inline, word } from "@/lib/recovery/text/quote";

const DAY_MS = 86_400_000;
const KEPT_DAYS = 7;
/** A task that somebody has accepted and not finished. */
const UNFINISHED_KEPT_DAYS = 90;

/** Until when the file stays without another look, or null if it has to go. */
export function keptUntil(message: Message, now: Date): Date | null {
  if (message.retractedAt) return null;
  const sentAt = message.sentAt.getTime();
  const usual = new Date(sentAt + KEPT_DAYS * DAY_MS);
  if (usual > now) return usual;
  const state = taskStateOf(message, now);
  const last = sentAt + UNFINISHED_KEPT_DAYS * DAY_MS;
  const held = (state === "Working" || state === "InputRequired") && last > now.getTime();
  return held ? new Date(Math.min(last, now.getTime() + DAY_MS)) : null;
}

/** The stored text is redacted already. It is quoted, so that a body cannot pass for the heading. */
export function workFileText(message: Message): string {
  const { id, senderName, senderKind, address, subject, sentAt, taskState, body } = message;
  return [
    `# ${taskState ? "Task" : "Message"} ${id}`,
    "",
    `From: ${word(`@${senderName}`)} (a ${senderKind})`,
    `To: ${word(address)}`,
    `Sent: ${sentAt.toISOString()}`,
    `Subject: ${inline(subject, 1000)}`,
    "",
    "Watchbill keeps this copy because a compaction drops the bodies of messages.",
    `The quoted text is its sender's. get_message gives ${taskState ? "the task's state now" : "the record"}.`,
    "",
    block(body),
    "",
  ].join("\n");
}
