import { z } from "zod";
import type { Caller } from "@/lib/auth/caller";
import { hasRole, requireActingFor } from "@/lib/auth/permissions";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { recordMessageChange } from "@/lib/mail/read-state";
import { getSeatRow } from "@/lib/seats/find";
import { withdrawWorkFiles } from "@/lib/work-files/order";
import { getActionRow } from "./find";
import { type ActionWithSeats, isCancellable, presentAction } from "./present";
import { advanceActions } from "./progress";
import { actionViewSchema } from "./views";

/** An agent may take back what it asked for itself, but not what a person or a policy asks of it. */
function requireOwnRequest(caller: Caller, { requestedBy, unattended, seat }: ActionWithSeats): void {
  if (hasRole(caller, "operator")) return;
  // It stops being unattended when a person asks for the same.
  if (unattended !== false && [caller.name, seat.name].includes(requestedBy)) return;
  throw new WatchbillError(
    "forbidden",
    `Somebody else asked this of ${seat.name}, so cancelling it needs the operator role.`,
  );
}

export const cancelAction = defineOperation({
  name: "actions.cancel",
  summary: "Cancel an action that has not finished. A delegated task can then no longer be accepted.",
  allow: ["operator", "seat", "machine"],
  input: z.strictObject({ id: z.string().max(200) }),
  output: actionViewSchema,
  run: (ctx, { id }) =>
    ctx.store.write(async (tx) => {
      const action = await getActionRow(tx, id);
      requireActingFor(ctx.caller, await getSeatRow(tx, action.seatId));
      requireOwnRequest(ctx.caller, action);
      if (action.state === "cancelled") return presentAction(action);
      if (!isCancellable(action)) {
        throw new WatchbillError("conflict", `It is too late to cancel: ${presentAction(action).detail}`);
      }
      if (action.messageId) {
        // Mail that the receiver has not opened is taken back. What it has read stays, marked as cancelled.
        const retractedAt = action.state === "queued" ? ctx.now() : undefined;
        const message = await tx.message.update({
          where: { id: action.messageId },
          data: { taskState: "Canceled", retractedAt },
          include: { deliveries: true },
        });
        if (retractedAt) await withdrawWorkFiles(tx, ctx, message.seq);
        await recordMessageChange(tx, ctx, message);
      }
      await advanceActions(tx, ctx, { id }, "cancelled", `Cancelled by ${ctx.caller.name}.`);
      return presentAction(await getActionRow(tx, id));
    }),
});
