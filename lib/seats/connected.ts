import { recordChange } from "@/lib/changes/record";
import { inPassing } from "@/lib/core/background";
import type { Context } from "@/lib/core/context";

/** Noting every call would turn each read into a write. */
const NOTE_EVERY_MS = 60_000;

/** Records that the calling seat is there. Any other caller is ignored. */
export async function noteConnected(ctx: Context): Promise<void> {
  if (ctx.caller.kind !== "seat") return;
  const { id } = ctx.caller;
  const now = ctx.now();
  const seat = await ctx.store.read.seat.findUnique({
    where: { id },
    select: { connectedAt: true, archivedAt: true },
  });
  const noted = seat?.connectedAt && now.getTime() - seat.connectedAt.getTime() < NOTE_EVERY_MS;
  if (!seat || (noted && !seat.archivedAt)) return;

  await inPassing("note that a seat is connected", id, () =>
    ctx.store.write(async (tx) => {
      await tx.seat.updateMany({ where: { id }, data: { connectedAt: now, archivedAt: null } });
      await recordChange(tx, ctx, "seat", id);
    }),
  );
}
