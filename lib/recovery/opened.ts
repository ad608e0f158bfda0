import type { Context } from "@/lib/core/context";
import type { Tx } from "@/lib/db/types";
import type { Check } from "./check";
import { reviseChecks } from "./revise";

const FINDING = "did not fit the brief, and the agent has since opened it.";

/** Settles the seat's recoveries whose brief had no room for this handover or delegated checkpoint. */
export async function noteOpened(tx: Tx, ctx: Context, seatId: string, messageId: string): Promise<void> {
  const waiting = await tx.recovery.findMany({
    where: { seatId, OR: [{ awaitsMessageId: messageId }, { awaitsTaskId: messageId }] },
  });
  const summary = `${messageId}, opened in full by the agent`;
  for (const recovery of waiting) {
    const isHandover = recovery.awaitsMessageId === messageId;
    const settle = (check: Check): Check => {
      if (check.key !== (isHandover ? "sunset-body" : "mailbox")) return check;
      const told = isHandover
        ? { summary, findings: [`It ${FINDING}`] }
        : {
            summary: check.summary.replace(/^[^;]*/, summary),
            findings: [`The delegated checkpoint ${FINDING}`, ...check.findings],
          };
      return { ...check, ...told, status: "ok", remedy: null };
    };
    await reviseChecks(
      tx,
      ctx,
      recovery,
      settle,
      isHandover ? { awaitsMessageId: null } : { awaitsTaskId: null },
    );
  }
}
