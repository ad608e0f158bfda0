import { isDeepStrictEqual } from "node:util";
import { recordChange } from "@/lib/changes/record";
import type { Runtime } from "@/lib/core/context";
import { insertRows } from "@/lib/db/insert";
import type { Seat, Session, Source, Tx } from "@/lib/db/types";
import { indexGrowth } from "@/lib/search/index/transcripts";
import { adoptSubagents } from "./adopt";
import { requireHarness } from "./basis";
import type { Batch, Opening } from "./batch";
import { type Derived, saveColumns, saveHistory } from "./derived";
import { derivationVersion } from "./fold/state";
import { checkoutDirOf, placeSession } from "./place";
import type { Prepared } from "./prepare";
import { findSource, saveSource } from "./sources";
import { claim } from "./stored";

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
  await adoptSubagents(tx, host, keys);
  return keys;
}

async function claimTarget(
  tx: Tx,
  ctx: Runtime,
  host: string,
  prepared: Prepared,
): Promise<SessionKeys | null> {
  const { target, growth } = prepared;
  if (!target.stored) return growth && createSession(tx, ctx, host, target.opening, growth.columns);
  if (!(await claim(tx, target.stored.archive))) return null;
  if (growth) await saveColumns(tx, target.stored.id, growth);
  return target.stored;
}

/** Records, cursor and all that follows from them. Null, with nothing stored, if another writer came first. */
export async function commitBatch(
  tx: Tx,
  ctx: Runtime,
  host: string,
  batch: Batch,
  source: Source | null,
  prepared: Prepared,
): Promise<SessionKeys | null> {
  if (!isDeepStrictEqual(source, await findSource(tx, host, batch.path))) return null;
  const session = await claimTarget(tx, ctx, host, prepared);
  if (!session) return null;

  const { growth, matched, added, unknown } = prepared;
  const sessionId = session.id;
  await saveSource(tx, source, batch, { host, sessionId, matched, unknown, now: ctx.now() });
  if (batch.opening || source?.missingAt) await recordChange(tx, ctx, "sources");
  if (!growth) {
    await recordChange(tx, ctx, "seat", session.seatId);
    return session;
  }
  const { chunks, folded, columns } = growth;
  await tx.archive.updateMany({
    where: { sessionId },
    data: { records: { increment: added }, fold: JSON.stringify(folded.state) },
  });
  if (chunks[0] && prepared.target.stored) {
    await tx.archiveChunk.deleteMany({ where: { sessionId, position: chunks[0].position } });
  }
  await insertRows(
    tx,
    "ArchiveChunk",
    chunks.map((chunk) => ({ ...chunk, sessionId })),
  );
  await indexGrowth(tx, session, growth.gathered);
  await saveHistory(tx, ctx, { ...session, ...columns }, folded);
  return session;
}
