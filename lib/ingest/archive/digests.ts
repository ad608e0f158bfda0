import { hash } from "node:crypto";
import type { JsonObject } from "@/lib/core/json";
import type { Archive, Reader } from "@/lib/db/types";
import { timeOf } from "@/lib/harnesses/fields";
import { essenceOfRecord } from "@/lib/harnesses/registry";

const DIGEST_BYTES = 8;
const MAX_CACHED = 500_000;

export interface RawRecord {
  line: string;
  value: JsonObject;
  /** In hex. */
  digest: string;
  /** It carries an id of its own, so any other record with its digest is a copy. */
  named: boolean;
  at: number | null;
  /** How far ahead the clock was that dated it. `at` is then corrected, and `line` and `value` are not. */
  clockOffset?: number;
}

/** A record that names itself is known by that name, since a harness restamps other fields as it copies. */
export function toRawRecord(line: string, value: JsonObject): RawRecord {
  const { uuid, timestamp } = value;
  const named = typeof uuid === "string" && typeof timestamp === "string";
  const digest = hash("sha256", named ? `${uuid} ${timestamp}` : (essenceOfRecord(value) ?? line)).slice(
    0,
    DIGEST_BYTES * 2,
  );
  return { line, value, digest, named, at: timeOf(timestamp) };
}

export interface Digests {
  inOrder: string[];
  all: Set<string>;
}

/** By session, the last used last. An archive only grows, so what is cached never goes wrong. */
const cache = new Map<string, Digests>();

function remember(sessionId: string, digests: Digests): void {
  cache.delete(sessionId);
  let held = 0;
  for (const [id, other] of [...cache].reverse()) {
    held += other.inOrder.length + MAX_CACHED / 1000;
    if (held > MAX_CACHED) cache.delete(id);
  }
  cache.set(sessionId, digests);
}

/** Spares reading back the records that this process has just committed, after the archive's first `before`. */
export function noteArchived(sessionId: string, before: number, added: readonly string[]): void {
  const digests = cache.get(sessionId);
  if (digests?.inOrder.length !== before) return;
  for (const digest of added) {
    digests.inOrder.push(digest);
    digests.all.add(digest);
  }
}

/** The digests of an archive's records, and of any that were added since it was read. */
export async function digestsOf(
  db: Reader,
  archive: Pick<Archive, "sessionId" | "records">,
): Promise<Digests> {
  const { sessionId } = archive;
  const digests = cache.get(sessionId) ?? { inOrder: [], all: new Set<string>() };
  remember(sessionId, digests);
  if (digests.inOrder.length >= archive.records) return digests;

  const first = await db.archiveChunk.findFirst({
    where: { sessionId, firstRecord: { lte: digests.inOrder.length } },
    orderBy: { position: "desc" },
    select: { position: true },
  });
  const chunks = await db.archiveChunk.findMany({
    where: { sessionId, position: { gte: first?.position } },
    orderBy: { position: "asc" },
    select: { firstRecord: true, digests: true },
  });
  for (const chunk of chunks) {
    const bytes = Buffer.from(chunk.digests);
    const unread = (digests.inOrder.length - chunk.firstRecord) * DIGEST_BYTES;
    for (let at = unread; at < bytes.length; at += DIGEST_BYTES) {
      const digest = bytes.toString("hex", at, at + DIGEST_BYTES);
      digests.inOrder.push(digest);
      digests.all.add(digest);
    }
  }
  return digests;
}
