import { listed } from "@/lib/db/listed";
import { sqlOf } from "@/lib/db/sql";
import { readTogether } from "@/lib/db/together";
import type { ArchiveChunk, Reader } from "@/lib/db/types";
import type { Folder, RecordTimes } from "../fold/folder";
import { CHUNK_SIZE, packRecords, unpackRecords } from "./chunks";
import type { RawRecord } from "./digests";

type Draft = Pick<
  ArchiveChunk,
  "position" | "size" | "firstRecord" | "firstItem" | "readerState" | "clockOffset"
> & {
  lines: string[];
  digests: string;
};
export type ChunkRow = Omit<ArchiveChunk, "sessionId">;

/** A larger chunk is left as it is, since each append to it would cost more than all else that a live record needs. */
const REOPENED_BELOW = 32 * 1024;

const findLastChunk = readTogether(async (db, sessions: { sessionId: string }[]) => {
  const sql = sqlOf(db);
  const list = listed(sql, sessions);
  const rows = await sql.all<ArchiveChunk & { n: number }>(
    `SELECT l.n, c.* FROM ${list.table} l CROSS JOIN "ArchiveChunk" c
     WHERE c."sessionId" = l."sessionId" AND c."position" = (SELECT MAX("position") FROM "ArchiveChunk" WHERE "sessionId" = l."sessionId")`,
    [list.value],
  );
  return sessions.map((_, place) => rows.find(({ n }) => n === place));
});

async function lastChunk(db: Reader, sessionId: string): Promise<Draft | null> {
  const chunk = await findLastChunk(db, { sessionId });
  if (!chunk) return null;
  const { position, size, firstRecord, firstItem, readerState, clockOffset } = chunk;
  const place = { position, firstRecord, firstItem, readerState, clockOffset };
  if (size >= REOPENED_BELOW) return { ...place, size: CHUNK_SIZE, lines: [], digests: "" };
  const digests = Buffer.from(chunk.digests).toString("hex");
  return { ...place, size, lines: await unpackRecords(chunk.records), digests };
}

/** Folds the records in, and returns the chunks that hold them. The first may replace the archive's last. */
export async function planAppend(
  db: Reader,
  archive: { sessionId: string; records: number } | null,
  records: readonly RawRecord[],
  folder: Folder,
  times: RecordTimes,
): Promise<ChunkRow[]> {
  if (records.length === 0) return [];
  let draft = archive && (await lastChunk(db, archive.sessionId));
  const drafts = new Set<Draft>();
  for (const [index, record] of records.entries()) {
    const { line, value, digest } = record;
    const clockOffset = record.clockOffset || null;
    if (!draft || draft.size >= CHUNK_SIZE || draft.clockOffset !== clockOffset) {
      const position = draft ? draft.position + 1 : 0;
      const firstRecord = (archive?.records ?? 0) + index;
      draft = { position, size: 0, firstRecord, clockOffset, ...folder.bookmark(), lines: [], digests: "" };
    }
    drafts.add(draft);
    draft.lines.push(line);
    draft.size += line.length;
    draft.digests += digest;
    folder.read(value, clockOffset ? { ...times, clockOffset } : times);
  }
  return Promise.all(
    [...drafts].map(async ({ lines, digests, ...place }) => ({
      ...place,
      ...times,
      digests: new Uint8Array(Buffer.from(digests, "hex")),
      records: await packRecords(lines),
    })),
  );
}
