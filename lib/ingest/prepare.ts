import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { fromJson } from "@/lib/db/json";
import type { Source } from "@/lib/db/types";
import { createTracker, type Tracker } from "@/lib/health/tracker";
import type { Gathered } from "@/lib/search/index/gather";
import { gatherGrowth } from "@/lib/search/index/transcripts";
import { type ChunkRow, planAppend } from "./archive/append";
import { digestsOf, type RawRecord } from "./archive/digests";
import { findNew } from "./archive/novelty";
import { type Basis, loadBasis, requireHarness, withTask } from "./basis";
import type { Batch, Opening } from "./batch";
import { type Derived, derive } from "./derived";
import { createFolder } from "./fold/folder";
import { emptyFold, type FoldState } from "./fold/state";
import { findSeat, repoOf } from "./place";
import { rebuildSession } from "./rebuild";
import { basisOf, findStored, isOutdated, type StoredSession } from "./stored";

/** The session that a batch adds to, or the makings of a new one. */
export type Target = { stored: StoredSession } | { stored: null; opening: Opening };

/** All that is to be written for a batch, worked out before the transaction. */
export interface Prepared {
  target: Target;
  matched: number | null;
  /** The digests of the records that are new. */
  added: string[];
  unknown: number;
  /** Null when a known session gains nothing. */
  growth: (Derived & { chunks: ChunkRow[]; gathered: Gathered }) | null;
}

async function findTarget(ctx: Runtime, host: string, batch: Batch, source: Source | null): Promise<Target> {
  const { opening } = batch;
  const where = opening
    ? { harness: opening.harness, externalId: opening.sessionId }
    : { id: source?.sessionId ?? "" };
  const stored = await findStored(ctx.store.read, where);
  if (!stored) {
    if (opening) return { stored, opening };
    throw new WatchbillError("invalid_input", "opening: required in a file's first batch.");
  }
  if (ctx.host !== host && stored.seat.host !== host) {
    throw new WatchbillError("forbidden", "That session belongs to a seat on another machine.");
  }
  if (!isOutdated(stored)) return { stored };
  await rebuildSession(ctx, stored.id);
  return findTarget(ctx, host, batch, source);
}

async function basisFor(ctx: Runtime, host: string, target: Target): Promise<Basis> {
  if (target.stored) return basisOf(ctx, target.stored);
  const { opening } = target;
  const seat = await findSeat(ctx.store.read, host, opening);
  return loadBasis(ctx, {
    harness: requireHarness(opening.harness),
    seat,
    repo: repoOf(ctx, seat, opening),
    defaultBranch: opening.checkout?.defaultBranch ?? null,
    hook: null,
  });
}

export async function prepareBatch(
  ctx: Runtime,
  host: string,
  batch: Batch,
  records: readonly RawRecord[],
  source: Source | null,
): Promise<Prepared> {
  const db = ctx.store.read;
  const target = await findTarget(ctx, host, batch, source);
  const archive = target.stored?.archive ?? null;
  const archived = archive ? await digestsOf(db, archive) : { inOrder: [], all: new Set<string>() };
  const state: FoldState = archive ? JSON.parse(archive.fold) : emptyFold();
  const matchedBefore = batch.opening ? 0 : (source?.matched ?? null);
  const { fresh, matched } = findNew(archived, state.lastActivityAt ?? 0, matchedBefore, records);
  if (archive && fresh.length === 0) {
    return { target, matched, added: [], unknown: state.unknownRecords, growth: null };
  }

  const receivedAt = ctx.now();
  const writtenAt = new Date(Math.min(Math.max(batch.modifiedAt, 0), receivedAt.getTime()));
  const basis = await withTask(ctx, await basisFor(ctx, host, target), state);
  const tracker = target.stored ? fromJson<Tracker>(target.stored.tracker) : createTracker();
  const gatherer = await gatherGrowth(db, archive, state.items);
  const folder = createFolder(basis.harness, state, tracker, basis, gatherer.add);
  const chunks = await planAppend(db, archive, fresh, folder, { receivedAt, writtenAt });
  const derived = await derive(ctx, folder.finish(), basis, writtenAt);
  return {
    target,
    matched,
    added: fresh.map(({ digest }) => digest),
    unknown: state.unknownRecords,
    growth: { ...derived, chunks, gathered: await gatherer.finish() },
  };
}
