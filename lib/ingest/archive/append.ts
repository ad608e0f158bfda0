import type { ArchiveChunk, Reader } from "@/lib/db/types";
import type { Folder, RecordTimes } from "../fold/folder";
import { CHUNK_SIZE, packRecords, unpackRecords } from "./chunks";
import type { RawRecord } from "./digests";

type Draft = Pick<ArchiveChunk, "position" | "size" | "firstRecord" | "firstItem" | "readerState"> & {
  lines: string[];
  digests: string;
};
export type ChunkRow = Omit<ArchiveChunk, "sessionId">;

async function lastChunk(db: Reader, sessionId: string): Promise<Draft | null> {
  const chunk = await db.archiveChunk.findFirst({ where: { sessionId }, orderBy: { position: "desc" } });
  if (!chunk) return null;
  const { position, size, firstRecord, firstItem, readerState } = chunk;
  const lines = size < CHUNK_SIZE ? await unpackRecords(chunk.records) : [];
  const digests = Buffer.from(chunk.digests).toString("hex");
  return { position, size, firstRecord, firstItem, readerState, lines, digests };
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
  for (const [index, { line, value, digest }] of records.entries()) {
    if (!draft || draft.size >= CHUNK_SIZE) {
      const position = draft ? draft.position + 1 : 0;
      const firstRecord = (archive?.records ?? 0) + index;
      draft = { position, size: 0, firstRecord, ...folder.bookmark(), lines: [], digests: "" };
    }
    drafts.add(draft);
    draft.lines.push(line);
    draft.size += line.length;
    draft.digests += digest;
    folder.read(value, times);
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
