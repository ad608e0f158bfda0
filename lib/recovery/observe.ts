import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import type { Tx } from "@/lib/db/types";
import { BRIEF_TITLE, LAST_HEADING } from "./brief/entry";
import { markRecoveryDelivered } from "./deliver";
import type { Target } from "./gather/subject";
import { mayHoldLedger } from "./self-report/parse";
import { noteOwnLedger } from "./self-report/store";

export interface Seen {
  at: Date;
  /** What a hook put before the model, or what the model wrote. */
  source: "hook" | "reply";
  text: string;
}

const NAMED_BRIEF = new RegExp(`${BRIEF_TITLE} ([0-9a-f-]{36})`);

/** Cheap enough for every text of a transcript. */
export function concernsRecovery(text: string): boolean {
  return text.includes(BRIEF_TITLE) || mayHoldLedger(text);
}

async function confirm(tx: Tx, ctx: Context, target: Target, { at, text }: Seen): Promise<void> {
  const id = NAMED_BRIEF.exec(text)?.[1];
  // Of a brief over its cap, a harness shows the model only the beginning.
  if (!id || !text.includes(LAST_HEADING)) return;
  const recovery = await tx.recovery.findFirst({ where: { id, ...target, confirmedAt: null } });
  if (!recovery) return;
  // The hook's receipt may have been lost. Only the very text shows which mail was delivered.
  if (recovery.state === "prepared" && !text.includes(recovery.brief)) return;
  await markRecoveryDelivered(tx, ctx, id);
  await tx.recovery.update({ where: { id }, data: { confirmedAt: at } });
  await recordChange(tx, ctx, "recovery", target.seatId);
}

/** Confirms deliveries and stores the agent's own ledgers. Reading a transcript again changes nothing. */
export async function observeTranscript(
  tx: Tx,
  ctx: Context,
  session: { seatId: string; externalId: string },
  seen: readonly Seen[],
): Promise<void> {
  const target = { seatId: session.seatId, sessionId: session.externalId };
  for (const each of seen) {
    if (each.source === "hook") await confirm(tx, ctx, target, each);
    else await noteOwnLedger(tx, ctx, target, each.at, each.text);
  }
}
