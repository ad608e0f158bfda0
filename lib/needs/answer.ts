import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { postMessage } from "@/lib/mail/post";
import { missingFactOf } from "@/lib/recovery/next/question";
import { reviseChecks } from "@/lib/recovery/revise";
import { word } from "@/lib/recovery/text/quote";
import { getSeat } from "@/lib/seats/roster";
import type { SeatView } from "@/lib/seats/views";
import { howItHears } from "@/lib/wake/present";
import { getOpenIncident, needIdSchema } from "./present";
import { answeredSchema } from "./views";

/** As a redirect, it is the next step of any recovery until the agent has worked again. */
const TAGS = ["recovery-answer", "redirect"];

function reachOf({ wake, connected, hooks }: SeatView): string {
  if (wake.state === "armed" || wake.state === "pending") return "It is woken for it, once it is idle.";
  return howItHears({ connected, hooks: hooks.state });
}

export const answerNeed = defineOperation({
  name: "needs.answer",
  summary: "Give the one fact that a recovery asks for. It goes to the agent as mail from you.",
  allow: ["operator"],
  input: z.strictObject({
    id: needIdSchema,
    answer: z.string().trim().min(1, "Write the answer.").max(4000),
  }),
  output: answeredSchema,
  async run(ctx, { id, answer }) {
    const { messageId, seatId } = await ctx.store.write(async (tx) => {
      const { kind, subjectId, name } = await getOpenIncident(tx, id);
      const recovery =
        kind === "question" ? await tx.recovery.findUnique({ where: { id: subjectId } }) : null;
      if (!recovery || !missingFactOf(recovery.laneState))
        throw new WatchbillError("conflict", `That is no open question. Send ${name} mail instead.`);
      const message = await postMessage(tx, ctx, {
        to: recovery.seatId,
        subject: "The answer to your recovery's question",
        // The question may name a lane that has ended, to which the message would then seem to point.
        body: `Your recovery asked what to work on. My answer:\n\n${answer}`,
        priority: "high",
        tags: TAGS,
      });
      const laneState = `follow the answer of ${word(`@${ctx.caller.name}`)} in ${message.id}`;
      await reviseChecks(tx, ctx, recovery, (check) => check, { laneState });
      await tx.incident.update({ where: { id }, data: { clearedAt: ctx.now() } });
      await recordAudit(tx, ctx, "needs.answer", name, message.id);
      await recordChange(tx, ctx, "needs", recovery.seatId);
      return { messageId: message.id, seatId: recovery.seatId };
    });
    return { messageId, reach: reachOf(await getSeat(ctx, { name: seatId })) };
  },
});
