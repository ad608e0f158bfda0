export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Null for more than `limit` bytes, at which reading stops. */
export async function readAtMost(bytes: Bytes | null, limit: number): Promise<Buffer<ArrayBuffer> | null> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of bytes ?? []) {
    size += part.length;
    if (size > limit) return null;
    parts.push(part);
  }
  return Buffer.concat(parts);
}
