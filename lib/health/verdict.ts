import { z } from "zod";
import type { Assessment } from "./model";

/** What a loop that works through issues is to do between two of them. */
export const verdictSchema = z.object({
  verdict: z.enum(["go-on", "finish-and-hand-over", "stop", "unknown"]),
  verdictReason: z.string(),
});
export type Verdict = z.infer<typeof verdictSchema>;

type Judged = Pick<Assessment, "level" | "reason" | "recoveryArmed" | "tooLittleEvidence">;

export function verdictOf(health: Judged | null): Verdict {
  if (!health) {
    const verdictReason = "Context health is unknown: no transcript has been assessed.";
    return { verdict: "unknown", verdictReason };
  }
  const { level, reason, recoveryArmed, tooLittleEvidence } = health;
  if (tooLittleEvidence)
    return { verdict: "go-on", verdictReason: "Too little evidence yet, and no sign of trouble." };
  const verdictReason = `Context is ${level}: ${reason}.`;
  if (level === "red") return { verdict: "stop", verdictReason };
  return { verdict: level === "orange" && !recoveryArmed ? "finish-and-hand-over" : "go-on", verdictReason };
}
