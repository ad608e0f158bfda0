import type { Context } from "@/lib/core/context";
import type { Action } from "@/lib/db/types";
import { DEFAULT_BUDGET } from "@/lib/recovery/brief/compose";
import { instructionFor } from "./instruction";
import { advanceActions } from "./progress";
import { isBriefed, isInstructed } from "./queue";
import { queueOf } from "./session-queue";

function pointerTo({ kind, messageId }: Action): string {
  return kind === "recover"
    ? "A recovery brief is waiting: call recover_context."
    : `Work was delegated to you: call get_message with ${messageId}, then transition_task.`;
}

/** Null if a hook or another call has just delivered it. */
async function handOver(ctx: Context, action: Action): Promise<string | null> {
  const text = await instructionFor(ctx, action, DEFAULT_BUDGET);
  return ctx.store.write(async (tx) => {
    if ((await tx.action.count({ where: { seq: action.seq, state: "queued" } })) === 0) return null;
    await advanceActions(tx, ctx, { id: action.id }, "delivered");
    return text;
  });
}

/** What goes with a tool's result: the seat's instructions, which are thereby delivered, and the tools that collect the rest. */
export async function collectQueued(ctx: Context): Promise<string | undefined> {
  const { caller } = ctx;
  if (caller.kind !== "seat") return undefined;
  const { ahead } = await queueOf(ctx.store.read, ctx, caller.id, caller.sessionId);
  const notices: (string | null)[] = [];
  for (const action of ahead) {
    const isFirstOfKind = action === ahead.find((other) => isBriefed(other) && other.kind === action.kind);
    if (isFirstOfKind) notices.push(pointerTo(action));
    else if (isInstructed(action)) notices.push(await handOver(ctx, action));
  }
  return notices.filter(Boolean).join(" ") || undefined;
}
