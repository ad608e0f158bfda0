import type { Runtime } from "@/lib/core/context";
import type { Tx } from "@/lib/db/types";
import { currentCredential } from "@/lib/github/credential";
import { type Link, openLink } from "@/lib/github/link";
import { noteContact, pauseOf, readStanding } from "@/lib/github/standing";

export const ATTEMPT_MS = 45_000;

/** It starts from the team's quota, so that nothing is sent through it while a rate limit holds. */
export async function openPostLink(ctx: Runtime): Promise<Link> {
  const credential = await currentCredential(ctx);
  const standing = await readStanding(ctx.store.read, credential);
  const paused = pauseOf(standing, true, ctx.now()) !== null;
  return { ...openLink(ctx, credential, ATTEMPT_MS, standing), quota: paused ? standing.quota : null };
}

/** Reads share the account's limits, so they must hear of one. Other failures of a write do not concern them. */
export async function shareLimit(tx: Tx, ctx: Runtime, link: Link): Promise<void> {
  const limit = pauseOf(link, true, ctx.now());
  if (!limit) return;
  const credential = await currentCredential(ctx, tx);
  const known = pauseOf(await readStanding(tx, credential), true, ctx.now());
  if (known || credential.reader !== link.credential.reader) return;
  await noteContact(tx, ctx, credential, { quota: link.quota, fault: limit });
}
