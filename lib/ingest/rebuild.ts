import type { Runtime } from "@/lib/core/context";
import { fromJson, toJson } from "@/lib/db/json";
import type { Reader, Tx } from "@/lib/db/types";
import { HARNESSES } from "@/lib/harnesses/registry";
import { createTracker } from "@/lib/health/tracker";
import { indexFromArchive } from "@/lib/search/index/from-archive";
import { resetIndex } from "@/lib/search/index/transcripts";
import { parseObject } from "@/lib/transcripts/lines/salvage";
import { forgetTrends } from "@/lib/trends/record";
import { chunksFrom, unpackRecords } from "./archive/chunks";
import { derive, saveColumns, saveHistories } from "./derived";
import { createFolder } from "./fold/folder";
import { derivationVersion, emptyFold } from "./fold/state";
import { turnsOf } from "./memories";
import { basisOf, claim, findStored, type StoredSession } from "./stored";

/** Sessions that were last read by another version of their reader, the most recently active first. */
export async function outdatedSessions(db: Reader): Promise<string[]> {
  const outdated = HARNESSES.map((harness) => ({
    harness: harness.id,
    archive: { readerVersion: { not: derivationVersion(harness) } },
  }));
  const sessions = await db.session.findMany({
    where: { OR: outdated },
    orderBy: { lastActivityAt: "desc" },
    select: { id: true },
  });
  return sessions.map(({ id }) => id);
}

async function dropOtherTurns(tx: Tx, session: StoredSession, kept: ReadonlySet<string>): Promise<void> {
  const where = { kind: "turn", seatId: session.seatId, sessionId: session.externalId };
  for (const { id } of await tx.memory.findMany({ where, select: { id: true } })) {
    if (!kept.has(id)) await tx.memory.deleteMany({ where: { id } });
  }
}

async function recountUnknown(tx: Tx, sessionId: string, unknown: number): Promise<void> {
  for (const { id, problems } of await tx.source.findMany({ where: { sessionId } })) {
    const data = { problems: toJson({ ...fromJson<object>(problems), unknown }) };
    await tx.source.updateMany({ where: { id }, data });
  }
}

/** Derives everything again from the archive, and swaps it in at once. It needs no source file. */
export async function rebuildSession(
  ctx: Runtime,
  sessionId: string,
  wanted: (session: StoredSession) => boolean = () => true,
): Promise<void> {
  const session = await findStored(ctx.store.read, { id: sessionId });
  if (!session || !wanted(session)) return;
  const basis = await basisOf(ctx, session, sessionId);
  const folder = createFolder(basis.harness, emptyFold(), createTracker(), basis);
  const bookmarks: ReturnType<typeof folder.bookmark>[] = [];
  for await (const chunk of chunksFrom(ctx.store.read, sessionId, 0)) {
    bookmarks.push(folder.bookmark());
    for (const line of await unpackRecords(chunk.records)) folder.read(parseObject(line) ?? {}, chunk);
  }
  const derived = await derive(ctx, folder.finish(), basis, session.startedAt);
  const { folded, columns } = derived;
  const archive = { readerVersion: derivationVersion(basis.harness), fold: JSON.stringify(folded.state) };

  const written = await ctx.store.write(async (tx) => {
    if (!(await claim(tx, session.archive))) return false;
    await tx.archive.updateMany({ where: { sessionId }, data: archive });
    for (const [position, data] of bookmarks.entries()) {
      await tx.archiveChunk.updateMany({ where: { sessionId, position, NOT: { AND: data } }, data });
    }
    await saveColumns(tx, [{ id: sessionId, derived }]);
    await tx.healthSample.deleteMany({ where: { sessionId } });
    await tx.compaction.deleteMany({ where: { sessionId } });
    await forgetTrends(tx, sessionId);
    await saveHistories(tx, ctx, [{ session: { ...session, ...columns }, folded }]);
    await dropOtherTurns(
      tx,
      session,
      new Set(session.role === "main" ? turnsOf(session, folded).keys() : []),
    );
    await recountUnknown(tx, sessionId, folded.state.unknownRecords);
    await resetIndex(tx, session);
    return true;
  });
  await (written ? indexFromArchive(ctx, session) : rebuildSession(ctx, sessionId, wanted));
}
