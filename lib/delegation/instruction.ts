import { presentCheckpoint } from "@/lib/checkpoints/store";
import type { Action, Reader } from "@/lib/db/types";
import { STARTERS } from "@/lib/harnesses/start-registry";
import { clipBytes } from "@/lib/recovery/text/bytes";
import { block, word } from "@/lib/recovery/text/quote";
import { sectionsOf } from "./letter";

const CUT = " […]";

/** Each text gets an even share of the room, and what a short one leaves goes to the longer ones. */
function shareRoom(texts: readonly string[], room: number): string[] {
  const sizes = texts.map((text) => Buffer.byteLength(text) + 1).sort((a, b) => a - b);
  let left = room;
  for (const [index, size] of sizes.entries()) {
    const share = Math.floor(left / (sizes.length - index)) - 1;
    if (size - 1 > share) {
      const cut = (text: string): string => clipBytes(text, share - Buffer.byteLength(CUT)).trimEnd() + CUT;
      return texts.map((text) => (Buffer.byteLength(text) > share ? cut(text) : text));
    }
    left -= size;
  }
  return [...texts];
}

/** Tells an agent to pass a checkpoint to a sub-agent of its own. */
export async function subagentInstruction(db: Reader, action: Action, budgetBytes: number): Promise<string> {
  const saved = await db.checkpoint.findUniqueOrThrow({ where: { id: action.checkpointId ?? "" } });
  const { harness } = await db.seat.findUniqueOrThrow({ where: { id: action.seatId } });
  const head = [
    `Watchbill: ${word(action.requestedBy)} asks you to delegate the work below to a sub-agent of your own.`,
    `Start one now with ${STARTERS.get(harness)?.subagentTool}, and give it the whole checkpoint as its task. Do not do the work yourself. Check what it reports: the lane stays yours.`,
    `The checkpoint, quoted as ${word(saved.author)} wrote it:`,
  ].join("\n");
  const sections = sectionsOf(presentCheckpoint(saved)).map(block);
  const whole = [head, ...sections].join("\n");
  if (Buffer.byteLength(whole) <= budgetBytes || !action.messageId) return whole;
  const rest = `It is cut here. First read all of it with get_message ${action.messageId}`;
  return [head, ...shareRoom(sections, budgetBytes - Buffer.byteLength(`${head}\n${rest}`)), rest].join("\n");
}
