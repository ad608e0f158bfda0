import type { Context } from "@/lib/core/context";
import type { Tx } from "@/lib/db/types";
import { findHooked } from "@/lib/hooks/bind";
import { noteWoken } from "./outcome";

/** A prompt's hook has named the wake that it is. One that had been given up on counts too. */
export function noteWakeHeard(
  ctx: Context,
  from: { harness: string; sessionId: string },
  id: string,
): Promise<void> {
  return ctx.store.write(async (tx) => {
    const sessionId = (await findHooked(tx, from))?.id ?? "";
    const wake = await tx.dispatch.findFirst({
      where: { id, sessionId, kind: "wake", state: { not: "delivered" } },
    });
    if (wake) await noteWoken(tx, ctx, wake);
  });
}

/** A person has prompted the seat, so what it sends next is no link in a chain of wakes. */
export async function endChain(tx: Tx, seatId: string): Promise<void> {
  await tx.seatWake.updateMany({ where: { seatId, hops: { not: null } }, data: { hops: null } });
}
