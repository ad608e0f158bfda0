import { promisify } from "node:util";
import {
  brotliCompress,
  brotliCompressSync,
  brotliDecompress,
  brotliDecompressSync,
  constants,
} from "node:zlib";
import type { ArchiveChunk, Reader } from "@/lib/db/types";

const compress = promisify(brotliCompress);
const decompress = promisify(brotliDecompress);

/** A chunk is closed at this many characters. Each append compresses the open one again. */
export const CHUNK_SIZE = 256 * 1024;
/** A closed chunk is compressed once and kept for good, which is worth three times the work. */
const QUALITY = { open: 2, closed: 5 };
const WINDOW_BITS = 18;
/** Below these sizes, handing the work to another thread costs more than doing it. */
const AT_ONCE = { text: 48 * 1024, packed: 8 * 1024 };

export async function packRecords(lines: readonly string[]): Promise<Uint8Array<ArrayBuffer>> {
  const text = lines.join("\n");
  const params = {
    [constants.BROTLI_PARAM_QUALITY]: text.length < CHUNK_SIZE ? QUALITY.open : QUALITY.closed,
    [constants.BROTLI_PARAM_LGWIN]: WINDOW_BITS,
  };
  if (text.length < AT_ONCE.text) return new Uint8Array(brotliCompressSync(text, { params }));
  return new Uint8Array(await compress(text, { params, chunkSize: CHUNK_SIZE }));
}

export async function unpackBytes(packed: Uint8Array): Promise<Buffer> {
  if (packed.length < AT_ONCE.packed) return brotliDecompressSync(packed);
  // A chunk ends a little past its size, and one piece of output spares a copy.
  return decompress(packed, { chunkSize: CHUNK_SIZE * 1.25 });
}

export async function unpackRecords(packed: Uint8Array): Promise<string[]> {
  return (await unpackBytes(packed)).toString().split("\n");
}

/** One at a time, so that a session of any size fits in memory. */
export async function* chunksFrom(
  db: Reader,
  sessionId: string,
  first: number,
): AsyncGenerator<ArchiveChunk> {
  for (let position = first; ; position++) {
    const chunk = await db.archiveChunk.findUnique({
      where: { sessionId_position: { sessionId, position } },
    });
    if (!chunk) return;
    yield chunk;
  }
}
