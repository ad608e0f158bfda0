import { z } from "zod";
import { answerCheckpointRequests } from "@/lib/actions/checkpoint";
import { requireSeat } from "@/lib/auth/permissions";
import { defineOperation } from "@/lib/core/operation";
import { currentSession } from "@/lib/seats/current-session";
import { checkpointFields } from "./fields";
import { storeCheckpoint } from "./store";

export const saveCheckpoint = defineOperation({
  name: "checkpoints.save",
  summary: "Save where the work stands, for a recovery or for the agent that takes it over.",
  allow: ["seat"],
  input: z.strictObject({ ...checkpointFields, sessionId: z.string().max(200).optional() }),
  output: z.object({ id: z.string(), createdAt: z.string() }),
  run(ctx, { sessionId, ...draft }) {
    const seat = requireSeat(ctx.caller);
    return ctx.store.write(async (tx) => {
      const session = await currentSession(tx, seat, ctx.now(), sessionId ?? seat.sessionId);
      const provenance = {
        seatId: seat.id,
        sessionId: session?.externalId ?? null,
        origin: "agent",
      } as const;
      const { id, createdAt } = await storeCheckpoint(tx, ctx, provenance, draft);
      await answerCheckpointRequests(tx, ctx, provenance, id);
      return { id, createdAt: createdAt.toISOString() };
    });
  },
});
