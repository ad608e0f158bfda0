import type { CheckpointDraft } from "@/lib/checkpoints/views";

/** The checkpoint's parts that have something to say, each under its heading. */
export function sectionsOf(checkpoint: CheckpointDraft): string[] {
  const parts = {
    "Completed work": checkpoint.completedWork,
    "Remaining tasks": checkpoint.remainingTasks,
    "Key context": checkpoint.keyContext,
    Files: checkpoint.files.map((file) => `- ${file}`).join("\n"),
    Blockers: checkpoint.blockers,
  };
  return Object.entries(parts).flatMap(([title, text]) => (text ? [`## ${title}\n\n${text}`] : []));
}

export function letter(giver: string, checkpoint: CheckpointDraft): string {
  return [
    `Please take over the work of @${giver}. Answer with transition_task: Working to accept, Rejected to decline.`,
    ...sectionsOf(checkpoint),
  ].join("\n\n");
}
