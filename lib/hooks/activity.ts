import type { Report } from "./protocol";

/** What a session is doing after a moment. Null when the moment shows no activity of its own. */
export function activityAfter(
  current: string,
  { moment, source, subagent }: Pick<Report, "moment" | "source" | "subagent">,
): string | null {
  if (moment === "permission") return "waiting";
  // A background sub-agent says nothing of its parent, except that a prompt has been answered.
  if (subagent) return current === "waiting" ? "working" : null;
  switch (moment) {
    case "prompt":
    case "tool":
      return "working";
    case "stop":
      return "idle";
    case "end":
      return "ended";
    case "idle":
      return current === "working" || current === "replied" ? "idle" : null;
    case "start":
    case "pre-compact":
      // A compaction can fall inside a turn or between two.
      return (moment === "pre-compact" || source === "compact") && current !== "ended" ? current : "idle";
  }
}
