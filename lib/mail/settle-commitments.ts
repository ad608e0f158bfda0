import { recordChanges } from "@/lib/changes/record";
import type { Context, Runtime } from "@/lib/core/context";
import type { Commitment, Tx } from "@/lib/db/types";
import { readEntries } from "@/lib/github/cache";
import { currentCredential } from "@/lib/github/credential";
import { enterpriseHostOf } from "@/lib/github/endpoints";
import { fetchTargets } from "@/lib/github/fetch-targets";
import { peekLive } from "@/lib/github/live";
import type { Ref } from "@/lib/github/model";
import { parseRef } from "@/lib/github/refs";
import { dueLanes, SHARES } from "@/lib/github/schedule";
import { readStanding } from "@/lib/github/standing";
import { couldExist, refTarget } from "@/lib/github/targets";
import { endingOf, refsDeciding } from "@/lib/recovery/commitments";
import { repoOf } from "@/lib/recovery/text/mentions";
import { termsOf } from "./commitments";

/** Lanes and recoveries draw on the same rate limit, and matter more. */
const READS_PER_RUN = 3;
const TIMEOUT_MS = 15_000;

function refsOf(commitments: readonly Commitment[]): Ref[] {
  const refs = new Set(commitments.flatMap((commitment) => refsDeciding(termsOf(commitment))));
  return [...refs].flatMap((ref) => parseRef(ref, null) ?? []);
}

/** By what GitHub last said: for each commitment that has ended, the ref with which it did. */
export async function endingsOf(
  ctx: Runtime,
  commitments: readonly Commitment[],
): Promise<Map<string, string>> {
  const live = await peekLive(ctx, { refs: refsOf(commitments), branches: [], repos: [] });
  const enterpriseHost = enterpriseHostOf(ctx.env);
  const endings = new Map<string, string>();
  for (const commitment of commitments) {
    const named = commitment.ref ?? commitment.lane;
    const ending = named && endingOf(termsOf(commitment), { live, enterpriseHost, repo: repoOf(named) });
    if (ending) endings.set(commitment.id, ending);
  }
  return endings;
}

export async function endCommitment(tx: Tx, ctx: Runtime, id: string, ref: string | null): Promise<void> {
  await tx.commitment.updateMany({
    where: { id, resolvedAt: null },
    data: { resolvedAt: ctx.now(), resolution: `Ended with ${ref}.` },
  });
}

async function readDue(ctx: Context, refs: readonly Ref[]): Promise<void> {
  const targets = refs.map(({ repo, number }) => refTarget(repo, number)).filter(couldExist);
  const credential = await currentCredential(ctx);
  const standing = await readStanding(ctx.store.read, credential);
  const known = { credential, standing, entries: await readEntries(ctx.store.read, targets) };
  const due = dueLanes(targets, known, ctx.now(), SHARES.commitments);
  await fetchTargets(ctx, known, due.slice(0, READS_PER_RUN), TIMEOUT_MS);
}

/** Resolves the commitments that GitHub has ended. It sends nothing unless a ref is due to be read again. */
export async function settleCommitments(ctx: Context): Promise<void> {
  const open = await ctx.store.read.commitment.findMany({
    where: { resolvedAt: null, OR: [{ ref: { not: null } }, { detected: true, lane: { not: null } }] },
  });
  if (open.length === 0) return;
  await readDue(ctx, refsOf(open));
  const endings = await endingsOf(ctx, open);
  if (endings.size === 0) return;
  await ctx.store.write(async (tx) => {
    for (const [id, ref] of endings) await endCommitment(tx, ctx, id, ref);
    const authors = open.filter(({ id }) => endings.has(id)).map(({ seatId }) => seatId);
    await recordChanges(tx, ctx, "mail", [...new Set(authors)]);
  });
}
