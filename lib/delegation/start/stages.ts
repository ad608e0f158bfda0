import { recordActionChange } from "@/lib/actions/progress";
import type { Context } from "@/lib/core/context";
import type { Action, Prisma, Seat, Tx } from "@/lib/db/types";

/** A fresh agent's run. It goes on after its action is done, which is when the agent accepts. */
export type Stage = "waiting" | "paused" | "running" | "ended";

export type Start = Action & { target: Seat };

export const WAITING = {
  state: "queued",
  stage: { in: ["waiting", "paused"] },
} satisfies Prisma.ActionWhereInput;
export const RUNNING = { stage: "running" } satisfies Prisma.ActionWhereInput;

export function startsOn(host: string): Prisma.ActionWhereInput {
  return { mode: "fresh", target: { host } };
}

/** False when the action has moved since it was read, so of several who try only one succeeds. */
export async function moveStage(tx: Tx, ctx: Context, action: Action, stage: Stage): Promise<boolean> {
  const where = { seq: action.seq, ...(stage === "ended" ? RUNNING : WAITING) };
  const { count } = await tx.action.updateMany({ where, data: { stage } });
  if (count > 0) await recordActionChange(tx, ctx, action);
  return count > 0;
}
