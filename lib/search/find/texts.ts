import type { Json } from "@/lib/core/json";
import type { Entry } from "@/lib/db/search/entries";
import type { Sql } from "@/lib/db/sql";
import { findHarness } from "@/lib/harnesses/registry";
import type { Harness } from "@/lib/harnesses/types";
import { unpackBytes } from "@/lib/ingest/archive/chunks";
import { isItem } from "@/lib/transcripts/items";
import { parseObject } from "@/lib/transcripts/lines/salvage";
import { unpackBlock } from "../index/blocks";
import { indexedText } from "../index/parts";

type Located = Entry & { sessionId: string; harness: string };

/** The entries' texts by their ids, from the copy that the index keeps of dialogue. */
export async function textsInBlocks(sql: Sql, rows: readonly Entry[]): Promise<Map<number, string>> {
  const ids = [...new Set(rows.map(({ block }) => block))];
  const stored = await sql.all<{ id: number; text: Uint8Array }>(
    `SELECT * FROM "SearchBlock" WHERE "id" IN (${ids})`,
  );
  const blocks = new Map(stored.map(({ id, text }) => [id, unpackBlock(text)]));
  return new Map(
    rows.map(({ id, block, start, bytes }) => [
      id,
      blocks.get(block ?? -1)?.toString("utf8", start ?? 0, (start ?? 0) + (bytes ?? 0)) ?? "",
    ]),
  );
}

function textAmong(
  reader: ReturnType<Harness["createReader"]>,
  lines: readonly string[],
  digest: number | null,
): string {
  let text = "";
  for (const line of lines) {
    reader.read(parseObject(line) ?? {}, (event) => {
      const found = isItem(event) ? indexedText(event) : null;
      if (found?.digest === digest) text = found.text;
    });
  }
  return text;
}

function lineAt(bytes: Buffer, line: number): [number, number] {
  let start = 0;
  for (let n = 0; n < line; n++) start = bytes.indexOf(10, start) + 1;
  const end = bytes.indexOf(10, start);
  return [start, end === -1 ? bytes.length : end];
}

async function textsInChunk(
  sql: Sql,
  position: number,
  rows: readonly Located[],
): Promise<[number, string][]> {
  const harness = findHarness(rows[0]?.harness ?? "");
  const [chunk] = await sql.all<{ firstRecord: number; readerState: string; records: Uint8Array }>(
    `SELECT "firstRecord", "readerState", "records" FROM "ArchiveChunk" WHERE "sessionId" = ? AND "position" = ?`,
    [rows[0]?.sessionId ?? "", position],
  );
  if (!harness || !chunk) return [];
  const bytes = await unpackBytes(chunk.records);
  return rows.map(({ id, record, digest }) => {
    const [start, end] = lineAt(bytes, (record ?? 0) - chunk.firstRecord);
    const readFrom = (from: number, state?: Json): string =>
      textAmong(harness.createReader(state), bytes.toString("utf8", from, end).split("\n"), digest);
    // Most records read the same without those before them, and the digest tells whether this one did.
    return [id, readFrom(start) || readFrom(0, JSON.parse(chunk.readerState))];
  });
}

/** The same from the archive, for tools' input and output, which are too large to keep twice. */
export async function textsInArchive(sql: Sql, rows: readonly Located[]): Promise<Map<number, string>> {
  const chunks = new Map<string, { position: number; rows: Located[] }>();
  for (const row of rows) {
    const [chunk] = await sql.all<{ position: number }>(
      `SELECT "position" FROM "ArchiveChunk" WHERE "sessionId" = ? AND "firstRecord" <= ? ORDER BY "position" DESC LIMIT 1`,
      [row.sessionId, row.record],
    );
    if (!chunk) continue;
    const key = `${row.sessionId} ${chunk.position}`;
    chunks.set(key, { position: chunk.position, rows: [...(chunks.get(key)?.rows ?? []), row] });
  }
  const texts = await Promise.all(
    [...chunks.values()].map((chunk) => textsInChunk(sql, chunk.position, chunk.rows)),
  );
  return new Map(texts.flat());
}
