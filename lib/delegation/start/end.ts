import { OPEN_STATES } from "@/lib/actions/open";
import { advanceActions } from "@/lib/actions/progress";
import type { Context } from "@/lib/core/context";
import { STARTERS } from "@/lib/harnesses/start-registry";
import { recordMessageChange } from "@/lib/mail/read-state";
import { withdrawWorkFiles } from "@/lib/work-files/order";
import { moveStage, type Start } from "./stages";

/** `failure` is the detail of an action that is still open, and `ending` adds to that of one that was accepted. */
export async function endRun(ctx: Context, start: Start, failure: string, ending = ""): Promise<void> {
  await ctx.store.write(async (tx) => {
    if (!(await moveStage(tx, ctx, start, "ended"))) return;
    const { seq, id, state, messageId, sessionId } = await tx.action.findUniqueOrThrow({
      where: { seq: start.seq },
    });
    const resume = sessionId && STARTERS.get(start.target.harness)?.resumeCommand(sessionId);
    const goOn = resume ? ` To open its session, run \`${resume}\` in the checkout.` : "";
    if (state === "done") {
      const detail = `${start.target.name} accepted the work. Its run has ended${ending}.${goOn}`;
      await tx.action.update({ where: { seq }, data: { detail } });
    }
    if (!OPEN_STATES.includes(state)) return;
    await advanceActions(tx, ctx, { id }, "failed", failure + goOn);
    const message = await tx.message.update({
      where: { id: messageId ?? "" },
      data: { taskState: "Canceled", retractedAt: state === "queued" ? ctx.now() : undefined },
      include: { deliveries: true },
    });
    if (message.retractedAt) await withdrawWorkFiles(tx, ctx, message.seq);
    await recordMessageChange(tx, ctx, message);
  });
}
