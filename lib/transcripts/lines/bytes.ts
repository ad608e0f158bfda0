import { closeSync, createReadStream, fstatSync, openSync, readSync, statSync } from "node:fs";

import { pipeline } from "node:stream";
import { constants, createGunzip } from "node:zlib";
import { unpackingLimit, zstdDecoder } from "@/lib/limits/unpacking";

const LEAST_CHUNK_BYTES = 4000;
const CHUNK_BYTES = 128 * 1024;
/** Four bytes of zstd can stand for 128 KB, so it is fed in slices that cannot exhaust memory. */
const ZSTD_SLICE_BYTES = 2048;

export type Compression = "gzip" | "zstd" | null;

/** By content, since names mislead. */
export function compressionOf(path: string): Compression {
  const [start = Buffer.alloc(0)] = readPlain(path, 0, LEAST_CHUNK_BYTES);
  const magic = start.toString("hex", 0, 4);
  if (magic.startsWith("1f8b")) return "gzip";
  return magic === "28b52ffd" ? "zstd" : null;
}

async function* unzstd(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const ready: Buffer[] = [];
  const stream = zstdDecoder((block) => ready.push(Buffer.from(block)));
  for await (const chunk of source) {
    for (let at = 0; at < chunk.length; at += ZSTD_SLICE_BYTES) {
      stream.push(chunk.subarray(at, at + ZSTD_SLICE_BYTES));
      yield* ready.splice(0);
    }
  }
  stream.push(new Uint8Array(), true);
  yield* ready;
}

/** Null when it is damaged, or larger than `maxBytes`. */
export function unzstdWhole(packed: Uint8Array, maxBytes: number): Buffer | null {
  const blocks: Buffer[] = [];
  let size = 0;
  const stream = zstdDecoder((block) => {
    size += block.length;
    if (size > maxBytes) throw new RangeError("Too large");
    blocks.push(Buffer.from(block));
  });
  try {
    stream.push(packed, true);
    return Buffer.concat(blocks);
  } catch {
    return null;
  }
}

function gunzip(path: string): AsyncIterable<Buffer> {
  const stream = createGunzip({ chunkSize: CHUNK_BYTES, finishFlush: constants.Z_SYNC_FLUSH });
  // Errors reach the consumer through the stream's iterator.
  return pipeline(createReadStream(path), stream, () => {});
}

/** Reading a chunk takes far less time than parsing it, and less than a trip to the thread pool. */
function* readPlain(path: string, from: number, chunkBytes: number = CHUNK_BYTES): Generator<Buffer> {
  const file = openSync(path, "r");
  try {
    // A followed file has a line or two to read, and a whole chunk for each would keep the garbage collector busy.
    const buffer = Buffer.allocUnsafe(
      Math.min(chunkBytes, Math.max(LEAST_CHUNK_BYTES, fstatSync(file).size - from)),
    );
    for (let at = from, size = 1; size > 0; at += size) {
      size = readSync(file, buffer, 0, buffer.length, at);
      if (size > 0) yield buffer.subarray(0, size);
    }
  } finally {
    closeSync(file);
  }
}

/**
 * A file's content from an offset on. In a compressed file, offsets count the decompressed bytes.
 * Each chunk may be overwritten by the next.
 */
export async function* readBytes(
  path: string,
  compression: Compression,
  from: number,
): AsyncGenerator<Buffer> {
  if (compression === null) {
    yield* readPlain(path, from);
    return;
  }
  let skip = from;
  const count = unpackingLimit(statSync(path).size);
  for await (const chunk of compression === "gzip" ? gunzip(path) : unzstd(createReadStream(path))) {
    count(chunk.length);
    if (chunk.length > skip) yield chunk.subarray(skip);
    skip = Math.max(0, skip - chunk.length);
  }
}

/** The first bytes of the content, or as many as can be decompressed. */
export async function readHead(path: string, compression: Compression, size: number): Promise<Buffer> {
  let head = Buffer.alloc(0);
  try {
    for await (const chunk of compression ? readBytes(path, compression, 0) : readPlain(path, 0, size)) {
      head = Buffer.concat([head, chunk]);
      if (head.length >= size) break;
    }
  } catch {
    // Damage is counted when the records are read.
  }
  return head.subarray(0, size);
}
