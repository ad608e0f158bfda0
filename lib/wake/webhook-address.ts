import type { Context, Runtime } from "@/lib/core/context";
import { seal, unseal } from "@/lib/core/seal";
import type { SeatWake } from "@/lib/db/types";
import { oweErasure } from "@/lib/privacy/purge/erasure";

type StoredAddress = Pick<SeatWake, "webhookUrl" | "sealedUrl">;

/** The path or query is often a key, so only the origin stays readable. */
export function sealAddress({ secret }: Runtime, url: string | null): StoredAddress {
  return { webhookUrl: url && new URL(url).origin, sealedUrl: url && seal(secret, url) };
}

/** Null when it was sealed under another secret. */
export function unsealAddress({ secret }: Runtime, { webhookUrl, sealedUrl }: StoredAddress): string | null {
  return sealedUrl ? unseal(secret, sealedUrl) : webhookUrl;
}

/** Earlier versions stored the whole address in the clear. */
export async function sealOldAddresses(ctx: Context): Promise<void> {
  const where = { webhookUrl: { not: null }, sealedUrl: null };
  if ((await ctx.store.read.seatWake.count({ where })) === 0) return;
  await ctx.store.write(async (tx) => {
    for (const { seatId, webhookUrl } of await tx.seatWake.findMany({ where }))
      await tx.seatWake.update({ where: { seatId }, data: sealAddress(ctx, webhookUrl) });
    await oweErasure(tx, ctx, 0);
  });
}
