import { z } from "zod";
import { requireSeat } from "@/lib/auth/permissions";
import { defineOperation } from "@/lib/core/operation";
import { ADVICE } from "@/lib/health/advice";
import { assessmentSchema, levelSchema } from "@/lib/health/model";
import { verdictOf, verdictSchema } from "@/lib/health/verdict";
import { currentSession } from "./current-session";
import { assessmentOf } from "./seat-health";

export const checkHealth = defineOperation({
  name: "health.check",
  summary: "Your context health, measured from your transcript, and a verdict to heed between issues.",
  allow: ["seat"],
  input: z.strictObject({ sessionId: z.string().max(200).optional() }),
  output: assessmentSchema.partial().extend({
    level: z.enum([...levelSchema.options, "unknown"]),
    sessionId: z.string().nullable(),
    advice: z.string(),
    ...verdictSchema.shape,
  }),
  async run(ctx, { sessionId }) {
    const seat = requireSeat(ctx.caller);
    const session = await currentSession(ctx.store.read, seat, ctx.now(), sessionId ?? seat.sessionId);
    const health = session && assessmentOf(session);
    if (!session || !health) {
      const reason = "No transcript of this seat has been seen. Its harness's folder may not be watched.";
      return {
        level: "unknown" as const,
        sessionId: null,
        reason,
        advice: ADVICE.continue,
        ...verdictOf(null),
      };
    }
    const advice = health.recoveryArmed
      ? "Carry on. Your context will be compacted soon, and a recovery brief will follow."
      : ADVICE[health.tooLittleEvidence ? "continue" : health.recommendation];
    return { ...health, sessionId: session.externalId, advice, ...verdictOf(health) };
  },
});
