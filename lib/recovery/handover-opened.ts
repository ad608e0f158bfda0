import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { fromJson, toJson } from "@/lib/db/json";
import type { Tx } from "@/lib/db/types";
import type { Check } from "./check";
import { confidenceOf, writeLedger } from "./ledger";

/** Settles the calling seat's recoveries whose brief had no room for this handover. */
export async function noteHandoverOpened(tx: Tx, ctx: Context, messageId: string): Promise<void> {
  if (ctx.caller.kind !== "seat") return;
  const seatId = ctx.caller.id;
  const waiting = await tx.recovery.findMany({ where: { seatId, awaitsMessageId: messageId } });
  const opened: Check = {
    key: "sunset-body",
    status: "ok",
    summary: `${messageId}, opened in full by the agent`,
    findings: ["It did not fit the brief, and the agent has since opened it."],
    remedy: null,
  };
  for (const recovery of waiting) {
    const checks = fromJson<Check[]>(recovery.checks).map((each) =>
      each.key === opened.key ? opened : each,
    );
    await tx.recovery.update({
      where: { id: recovery.id },
      data: {
        checks: toJson(checks),
        confidence: confidenceOf(checks),
        ledger: writeLedger(checks, recovery.laneState),
        awaitsMessageId: null,
      },
    });
  }
  if (waiting.length > 0) await recordChange(tx, ctx, "recovery", seatId);
}
