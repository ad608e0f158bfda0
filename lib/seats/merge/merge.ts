import { z } from "zod";
import { OPEN_STATES } from "@/lib/actions/open";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { sqlOf } from "@/lib/db/sql";
import type { Seat, Tx } from "@/lib/db/types";
import { electLatest } from "@/lib/ingest/latest";
import { reassessSeat } from "@/lib/ingest/reassess";
import { getSeatRow } from "../find";
import { seatKeySchema } from "../names";
import { getSeat } from "../roster";
import { seatDetailSchema } from "../views";
import { DROPPED, HANDED_ON } from "./tables";

async function requireMergeable(tx: Tx, from: Seat, into: Seat): Promise<void> {
  if (from.id === into.id)
    throw new WatchbillError("conflict", `Both names mean the seat ${into.name}. Name two seats.`);
  if (from.host !== into.host || from.harness !== into.harness) {
    throw new WatchbillError(
      "conflict",
      `Only seats of one machine and harness can be merged. ${from.name} is ${from.harness} on ${from.host}, and ${into.name} is ${into.harness} on ${into.host}.`,
    );
  }
  const between = [
    { seatId: from.id, targetSeatId: into.id },
    { seatId: into.id, targetSeatId: from.id },
  ];
  if (await tx.action.findFirst({ where: { state: { in: OPEN_STATES }, OR: between } })) {
    throw new WatchbillError(
      "conflict",
      `A delegation between ${from.name} and ${into.name} is under way. Let it finish, or cancel it.`,
    );
  }
}

/** A broadcast reached both seats. It stays once, and is read if either had read it. */
async function dropSecondCopies(tx: Tx, from: Seat, into: Seat): Promise<void> {
  const sql = sqlOf(tx);
  const others = `FROM "Delivery" other WHERE other."recipientId" = ? AND other."messageSeq" = "Delivery"."messageSeq"`;
  await sql.run(
    `UPDATE "Delivery" SET "readAt" = (SELECT other."readAt" ${others}) WHERE "recipientId" = ? AND "readAt" IS NULL`,
    [from.id, into.id],
  );
  await sql.run(`DELETE FROM "Delivery" WHERE "recipientId" = ? AND EXISTS (SELECT 1 ${others})`, [
    from.id,
    into.id,
  ]);
}

async function handOn(tx: Tx, from: Seat, into: Seat): Promise<void> {
  const sql = sqlOf(tx);
  await dropSecondCopies(tx, from, into);
  // A batch that was prepared for the old seat is then prepared again.
  await tx.archive.updateMany({
    where: { session: { seatId: from.id } },
    data: { revision: { increment: 1 } },
  });
  for (const [table, column] of HANDED_ON.map((name) => name.split(".")))
    await sql.run(`UPDATE "${table}" SET "${column}" = ? WHERE "${column}" = ?`, [into.id, from.id]);
  for (const [table, column] of DROPPED.map((name) => name.split(".")))
    await sql.run(`DELETE FROM "${table}" WHERE "${column}" = ?`, [from.id]);
}

async function replace(tx: Tx, from: Seat, into: Seat): Promise<void> {
  await tx.seat.delete({ where: { id: from.id } });
  await tx.formerSeatName.create({ data: { name: from.name, seatId: into.id } });
  // A seat that was added without a folder has not asked for the sessions that have none.
  const dir = from.dir ?? (from.named ? "" : null);
  await tx.mergedSeat.create({ data: { id: from.id, seatId: into.id, dir } });
  const lastRecovery = await tx.recovery.findFirst({
    where: { id: { in: [from, into].flatMap((seat) => seat.lastRecoveryId ?? []) } },
    orderBy: { at: "desc" },
  });
  await tx.seat.update({
    where: { id: into.id },
    data: {
      lastRecoveryId: lastRecovery?.id,
      connectedAt: Number(from.connectedAt) > Number(into.connectedAt) ? from.connectedAt : undefined,
      archivedAt: from.archivedAt ? undefined : null,
    },
  });
  await electLatest(tx, into.id);
}

export const mergeSeat = defineOperation({
  name: "seats.merge",
  summary:
    "Merge a seat into another of its machine and harness, which takes its record, name, tokens and checkout. It cannot be undone.",
  allow: ["admin"],
  input: z.strictObject({
    name: seatKeySchema,
    into: seatKeySchema.describe("The seat that stays, with its settings."),
  }),
  output: seatDetailSchema,
  async run(ctx, input) {
    const id = await ctx.store.write(async (tx) => {
      const [from, into] = [await getSeatRow(tx, input.name), await getSeatRow(tx, input.into)];
      await requireMergeable(tx, from, into);
      await handOn(tx, from, into);
      await replace(tx, from, into);
      await recordAudit(tx, ctx, "seats.merge", into.name, `took over ${from.name}`);
      for (const topic of ["seat", "mail", "memory", "recovery", "action"] as const)
        await recordChange(tx, ctx, topic);
      return into.id;
    });
    await reassessSeat(ctx, id);
    return getSeat(ctx, { name: id });
  },
});
