import { isDeepStrictEqual } from "node:util";
import { recordChange, recordChanges } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { insertRows, updateRows } from "@/lib/db/insert";
import type { Archive, Seat, Session, Source, Tx } from "@/lib/db/types";
import { indexGrowth } from "@/lib/search/index/transcripts";
import { adoptSubagents } from "./adopt";
import { requireHarness } from "./basis";
import type { Batch, Opening } from "./batch";
import { type Derived, saveColumns, saveHistories } from "./derived";
import { derivationVersion } from "./fold/state";
import { checkoutDirOf, placeSession } from "./place";
import type { Prepared } from "./prepare";
import { findSource, saveSources } from "./sources";
import { findArchive } from "./stored";

export type SessionKeys = Pick<Session, "id" | "harness" | "externalId" | "role" | "seatId" | "projectId">;

/** Null when another writer has made the session meanwhile. */
export async function createSession(
  tx: Tx,
  ctx: Runtime,
  host: string,
  opening: Opening,
  columns: Omit<Derived["columns"], "health"> & Partial<Derived["columns"]>,
  seat: Seat | null = null,
): Promise<SessionKeys | null> {
  const { harness, sessionId: externalId, role, parentSessionId: parentExternalId } = opening;
  if ((await tx.session.count({ where: { harness, externalId } })) > 0) return null;
  const place = await placeSession(tx, ctx, host, opening, columns.branch !== null, seat);
  const keys = { id: crypto.randomUUID(), harness, externalId, role, ...place };
  const checkoutDir = checkoutDirOf(opening);
  await tx.session.create({
    data: { ...keys, ...columns, parentExternalId, checkoutDir },
    select: { id: true },
  });
  const readerVersion = derivationVersion(requireHarness(harness));
  const defaultBranch = opening.checkout?.defaultBranch;
  await tx.archive.create({
    data: { sessionId: keys.id, revision: 0, records: 0, fold: "", readerVersion, defaultBranch },
  });
  await adoptSubagents(tx, ctx, host, keys);
  return keys;
}

/** A batch with all that was read and worked out for it before the transaction. */
export interface Ready extends Prepared {
  host: string;
  batch: Batch;
  source: Source | null;
}

type Claimed = Ready & { session: SessionKeys };

/** Whether nobody has written to its file's cursor or its session since they were read. */
async function isCurrent(tx: Tx, { host, batch, source, target: { stored } }: Ready): Promise<boolean> {
  if (!isDeepStrictEqual(source, await findSource(tx, host, batch.path))) return false;
  return !stored || (await findArchive(tx, { sessionId: stored.id }))?.revision === stored.archive.revision;
}

/** Those that may be written. Of two for one file or one session, the later has to be prepared again. */
async function claimAll(tx: Tx, ctx: Runtime, batches: readonly Ready[]): Promise<Map<Ready, Claimed>> {
  const current = await Promise.all(batches.map((ready) => isCurrent(tx, ready)));
  const claimed = new Map<Ready, Claimed>();
  const taken = new Set<string>();
  for (const ready of batches.filter((_, place) => current[place])) {
    const { host, batch, target, growth } = ready;
    const file = JSON.stringify([host, batch.path]);
    if (taken.has(file)) continue;
    const session =
      target.stored ?? (growth && (await createSession(tx, ctx, host, target.opening, growth.columns)));
    if (!session || taken.has(session.id)) continue;
    taken.add(file).add(session.id);
    claimed.set(ready, { ...ready, session });
  }
  return claimed;
}

function archiveAfter({ session, target: { stored }, growth, added }: Claimed): Partial<Archive> {
  return {
    sessionId: session.id,
    revision: stored ? stored.archive.revision + 1 : 0,
    records: (stored?.archive.records ?? 0) + added.length,
    fold: growth ? JSON.stringify(growth.folded.state) : stored?.archive.fold,
  };
}

async function saveGrowths(tx: Tx, ctx: Runtime, claimed: readonly Claimed[]): Promise<void> {
  const grown = claimed.flatMap(({ session, target, growth }) =>
    growth ? { session, known: target.stored !== null, ...growth } : [],
  );
  await saveColumns(
    tx,
    grown.flatMap((derived) => (derived.known ? { id: derived.session.id, derived } : [])),
  );
  const chunks = grown.flatMap(({ session, chunks }) =>
    chunks.map((chunk) => ({ ...chunk, sessionId: session.id })),
  );
  await insertRows(tx, "ArchiveChunk", chunks, ["sessionId", "position"]);
  await indexGrowth(tx, grown);
  await saveHistories(
    tx,
    ctx,
    grown.map(({ session, columns, folded }) => ({ session: { ...session, ...columns }, folded })),
  );
}

/**
 * Records, cursors and all that follows from them, in a number of statements that does not depend on how many batches
 * add to known sessions. For each, its session; or null, with nothing stored, if another writer came first.
 */
export async function commitBatches(
  tx: Tx,
  ctx: Runtime,
  batches: readonly Ready[],
): Promise<(SessionKeys | null)[]> {
  const claims = await claimAll(tx, ctx, batches);
  const claimed = [...claims.values()];
  await updateRows(tx, "Archive", "sessionId", claimed.map(archiveAfter));
  await saveSources(
    tx,
    claimed.map((each) => ({ ...each, sessionId: each.session.id })),
    ctx.now(),
  );
  await saveGrowths(tx, ctx, claimed);
  if (claimed.some(({ batch, source }) => batch.opening || source?.missingAt))
    await recordChange(tx, ctx, "sources");
  const beyondRecords = claimed.filter(({ batch, growth }) => batch.opening || !growth);
  await recordChanges(
    tx,
    ctx,
    "seat",
    beyondRecords.map(({ session }) => session.seatId),
  );
  return batches.map((ready) => claims.get(ready)?.session ?? null);
}
