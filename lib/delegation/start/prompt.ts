import type { Reader } from "@/lib/db/types";
import { block, word } from "@/lib/recovery/text/quote";
import type { Start } from "./stages";

/** A fresh agent's first and only prompt. Unlike a hook's text it has no cap, and Codex keeps it at a compaction. */
export async function promptFor(db: Reader, { messageId, target, requestedBy }: Start): Promise<string> {
  const { id, body } = await db.message.findUniqueOrThrow({ where: { id: messageId ?? "" } });
  return [
    `You are the Watchbill seat ${target.name}. ${word(requestedBy)} had you started to take over the work in this checkpoint:`,
    block(body),
    `First call Watchbill's transition_task with taskId "${id}" and newState "Working", or "Rejected" if you cannot do the work. If that does not succeed, stop.`,
    "Then do the remaining tasks, and nothing beyond them. Nobody is at this terminal: if you lack a permission or an answer, say so with add_message and move the task to InputRequired. When you have finished, move it to Completed.",
  ].join("\n\n");
}
