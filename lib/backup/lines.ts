import { open } from "node:fs/promises";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";

const GZIP_MAGIC = 0x1f8b;
const NEWLINE = 0x0a;
const CHUNK = 256 * 1024;
/** The first line is short, so another program's file is refused without being read. */
const MAX_FIRST_LINE = 1024 * 1024;
const MAX_LINE = 256 * 1024 * 1024;

async function openUnpacked(path: string): Promise<Readable> {
  const file = await open(path);
  try {
    const { buffer } = await file.read(Buffer.alloc(2), 0, 2, 0);
    const bytes = file.createReadStream({ start: 0, highWaterMark: CHUNK });
    // A failure reaches whoever reads the last stream.
    return buffer.readUInt16BE() === GZIP_MAGIC
      ? pipeline(bytes, createGunzip({ chunkSize: CHUNK }), () => {})
      : bytes;
  } catch (error) {
    await file.close();
    throw error;
  }
}

/** The lines of a file, gzipped or not, without blank ones, a BOM or line endings. */
export async function* linesOf(path: string, signal?: AbortSignal): AsyncGenerator<string> {
  let held: Buffer[] = [];
  let size = 0;
  let limit = MAX_FIRST_LINE;
  for await (const chunk of (await openUnpacked(path)) as AsyncIterable<Buffer>) {
    signal?.throwIfAborted();
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const line = Buffer.concat([...held, chunk.subarray(start, end)])
        .toString()
        .trim();
      [held, size, start] = [[], 0, end + 1];
      if (!line) continue;
      limit = MAX_LINE;
      yield line;
    }
    held.push(chunk.subarray(start));
    size += chunk.length - start;
    if (size > limit) throw new RangeError("a line is too long");
  }
  const last = Buffer.concat(held).toString().trim();
  if (last) yield last;
}
