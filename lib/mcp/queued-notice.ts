import { queuedFor } from "@/lib/actions/open";
import type { Context } from "@/lib/core/context";

/** Tells a seat what is waiting for it and which tool collects that. */
export async function queuedNotice(ctx: Context): Promise<string | undefined> {
  if (ctx.caller.kind !== "seat") return undefined;
  const queued = await queuedFor(ctx.store.read, ctx.caller.id);
  const notices = [];
  if (queued.some(({ kind }) => kind === "recover"))
    notices.push("A recovery brief is waiting: call recover_context.");
  const delegation = queued.find(({ kind }) => kind === "delegate");
  if (delegation) {
    notices.push(
      `Work was delegated to you: call get_message with ${delegation.messageId}, then transition_task.`,
    );
  }
  return notices.join(" ") || undefined;
}
