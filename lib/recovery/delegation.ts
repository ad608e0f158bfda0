import type { Mail } from "./evidence";

/** Another seat's checkpoint, sent for this one to take over, and not answered yet. */
export function isDelegation({ taskState, tags }: Mail): boolean {
  return taskState === "Submitted" && tags.includes("checkpoint");
}
