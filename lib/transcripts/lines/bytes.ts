import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline } from "node:stream";
import { constants, createGunzip } from "node:zlib";

const CHUNK_BYTES = 256 * 1024;
/** Four bytes of zstd can stand for 128 KB, so it is fed in slices that cannot exhaust memory. */
const ZSTD_SLICE_BYTES = 2048;

export type Compression = "gzip" | "zstd" | null;

/** By content, since names mislead. */
export async function compressionOf(path: string): Promise<Compression> {
  const file = await open(path);
  try {
    const { buffer } = await file.read(Buffer.alloc(4), 0, 4, 0);
    if (buffer.readUInt16BE() === 0x1f8b) return "gzip";
    return buffer.readUInt32BE() === 0x28b52ffd ? "zstd" : null;
  } finally {
    await file.close();
  }
}

async function* unzstd(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const { Decompress } = await import("fzstd");
  const ready: Buffer[] = [];
  const stream = new Decompress((block) => ready.push(Buffer.from(block)));
  for await (const chunk of source) {
    for (let at = 0; at < chunk.length; at += ZSTD_SLICE_BYTES) {
      stream.push(chunk.subarray(at, at + ZSTD_SLICE_BYTES));
      yield* ready.splice(0);
    }
  }
  stream.push(new Uint8Array(), true);
  yield* ready;
}

function gunzip(path: string): AsyncIterable<Buffer> {
  const stream = createGunzip({ chunkSize: CHUNK_BYTES, finishFlush: constants.Z_SYNC_FLUSH });
  // Errors reach the consumer through the stream's iterator.
  return pipeline(createReadStream(path), stream, () => {});
}

/** A file's content from an offset on. In a compressed file, offsets count the decompressed bytes. */
export async function* readBytes(
  path: string,
  compression: Compression,
  from: number,
): AsyncGenerator<Buffer> {
  if (compression === null) {
    yield* createReadStream(path, { start: from, highWaterMark: CHUNK_BYTES });
    return;
  }
  let skip = from;
  for await (const chunk of compression === "gzip" ? gunzip(path) : unzstd(createReadStream(path))) {
    if (chunk.length > skip) yield chunk.subarray(skip);
    skip = Math.max(0, skip - chunk.length);
  }
}

/** The first bytes of the content, or as many as can be decompressed. */
export async function readHead(path: string, compression: Compression, size: number): Promise<Buffer> {
  if (compression === null) {
    const file = await open(path);
    try {
      const { buffer, bytesRead } = await file.read(Buffer.alloc(size), 0, size, 0);
      return buffer.subarray(0, bytesRead);
    } finally {
      await file.close();
    }
  }
  let head = Buffer.alloc(0);
  try {
    for await (const chunk of readBytes(path, compression, 0)) {
      head = Buffer.concat([head, chunk]);
      if (head.length >= size) break;
    }
  } catch {
    // Damage is counted when the records are read.
  }
  return head.subarray(0, size);
}
