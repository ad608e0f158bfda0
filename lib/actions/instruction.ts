import type { Context } from "@/lib/core/context";
import type { Action } from "@/lib/db/types";
import { subagentInstruction } from "@/lib/delegation/instruction";
import { clipBytes } from "@/lib/recovery/text/bytes";
import { inline, word } from "@/lib/recovery/text/quote";
import { currentSession } from "@/lib/seats/current-session";
import { assessmentOf } from "@/lib/seats/seat-health";

async function refresh(ctx: Context, { seatId, sessionId, requestedBy }: Action): Promise<string> {
  const session = await currentSession(ctx.store.read, { id: seatId }, ctx.now(), sessionId);
  const issue = session?.laneNumber && word(`${session.laneRepo ?? ""}#${session.laneNumber}`);
  const stale = (session && assessmentOf(session)?.indicators.staleFiles.evidence) ?? [];
  return [
    `Watchbill: ${word(requestedBy)} asks you to refresh your context.`,
    issue ? `1. Reread ${issue} and its latest comments.` : "1. Reread the task that you were given.",
    stale.length > 0
      ? `2. Reread these files: ${stale.map((file) => inline(file, 300)).join(", ")}`
      : "2. Reread the files that you are changing.",
    "3. Sum up what is done, what remains, and anything that you had wrong.",
    "Do not widen your scope, and take on nothing new.",
  ].join("\n");
}

function checkpoint({ requestedBy }: Action): string {
  return `Watchbill: ${word(requestedBy)} asks you for a checkpoint. Call save_checkpoint now, with the completed work, the remaining tasks, key context, files and blockers. It changes nothing about your task.`;
}

/** What an agent is told for a refresh, a checkpoint or a delegation to its sub-agent. */
export async function instructionFor(ctx: Context, action: Action, maxBytes: number): Promise<string> {
  if (action.kind === "delegate") return subagentInstruction(ctx.store.read, action, maxBytes);
  return clipBytes(action.kind === "refresh" ? await refresh(ctx, action) : checkpoint(action), maxBytes);
}
