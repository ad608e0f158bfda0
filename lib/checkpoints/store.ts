import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { fromJson, toJson } from "@/lib/db/json";
import type { Checkpoint, Tx } from "@/lib/db/types";
import { draftPost } from "@/lib/posts/draft";
import { redactText } from "@/lib/transcripts/redact";
import type { CheckpointDraft, CheckpointView } from "./views";

interface Provenance {
  seatId: string;
  /** The harness's id for the session. */
  sessionId: string | null;
  origin: CheckpointView["origin"];
}

export async function storeCheckpoint(
  tx: Tx,
  ctx: Context,
  provenance: Provenance,
  draft: CheckpointDraft,
): Promise<Checkpoint> {
  await recordChange(tx, ctx, "action", provenance.seatId);
  const row = await tx.checkpoint.create({
    data: {
      ...provenance,
      author: provenance.origin === "record" ? "watchbill" : ctx.caller.name,
      completedWork: redactText(draft.completedWork),
      remainingTasks: redactText(draft.remainingTasks),
      keyContext: redactText(draft.keyContext),
      files: toJson(draft.files.map((file) => redactText(file))),
      blockers: redactText(draft.blockers),
      createdAt: ctx.now(),
    },
  });
  await draftPost(tx, ctx, provenance, presentCheckpoint(row));
  return row;
}

export function presentCheckpoint(row: Checkpoint): CheckpointView {
  return {
    id: row.id,
    origin: row.origin as CheckpointView["origin"],
    author: row.author,
    createdAt: row.createdAt.toISOString(),
    completedWork: row.completedWork,
    remainingTasks: row.remainingTasks,
    keyContext: row.keyContext,
    files: fromJson<string[]>(row.files),
    blockers: row.blockers,
  };
}
