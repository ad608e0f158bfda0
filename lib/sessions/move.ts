import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import type { Seat } from "@/lib/db/types";
import { adoptSubagents, removeIfUnused } from "@/lib/ingest/adopt";
import { electLatest } from "@/lib/ingest/latest";
import { reassessSession } from "@/lib/ingest/reassess";
import { getSeatRow } from "@/lib/seats/find";
import { seatKeySchema } from "@/lib/seats/names";
import { getSessionRow } from "./find";
import { getSession } from "./list";
import { sessionDetailSchema } from "./views";

/** Its turns and sub-agents go with it. What it wrote over MCP stays under the name it was written in. */
export async function moveSessionTo(ctx: Context, id: string, seat: Seat): Promise<void> {
  await ctx.store.write(async (tx) => {
    const {
      seatId: from,
      harness,
      externalId,
      projectId,
    } = await tx.session.findUniqueOrThrow({ where: { id } });
    if (from === seat.id) return;
    const onSeat = { seatId: seat.id };
    await tx.session.update({ where: { id }, data: onSeat });
    await tx.memory.updateMany({
      where: { seatId: from, sessionId: externalId, kind: "turn" },
      data: onSeat,
    });
    await tx.checkpoint.updateMany({
      where: { seatId: from, sessionId: externalId, origin: "record" },
      data: onSeat,
    });
    await tx.sessionHook.updateMany({
      where: { sessionId: id },
      data: { toldMail: 0, toldAction: 0, telling: {} },
    });
    // A batch that was prepared for the old seat is then prepared again.
    await tx.archive.updateMany({ where: { sessionId: id }, data: { revision: { increment: 1 } } });
    await adoptSubagents(tx, ctx, seat.host, { harness, externalId, projectId, ...onSeat });
    for (const seatId of [from, seat.id]) {
      await electLatest(tx, seatId);
      for (const topic of ["seat", "memory"] as const) await recordChange(tx, ctx, topic, seatId);
    }
    await removeIfUnused(tx, from);
    await recordAudit(tx, ctx, "sessions.move", seat.name, externalId);
  });
  await reassessSession(ctx, id);
}

export const moveSession = defineOperation({
  name: "sessions.move",
  summary: "Move a session to another seat of its machine and harness.",
  allow: ["admin"],
  input: z.strictObject({ id: z.string().max(200), seat: seatKeySchema }),
  output: sessionDetailSchema,
  async run(ctx, { id, seat: name }) {
    const [session, seat] = await Promise.all([
      getSessionRow(ctx.store.read, id),
      getSeatRow(ctx.store.read, name),
    ]);
    if (session.role !== "main")
      throw new WatchbillError("conflict", "A sub-agent moves with its parent. Name that session.");
    if (seat.harness !== session.harness || seat.host !== session.seat.host) {
      throw new WatchbillError(
        "conflict",
        `The session needs a seat for ${session.harness} on ${session.seat.host}, and ${seat.name} is not one.`,
      );
    }
    await moveSessionTo(ctx, session.id, seat);
    return getSession(ctx, { id: session.id });
  },
});
