import { messageOf, WatchbillError } from "@/lib/core/errors";

export const MAX_BODY_BYTES = 2 * 1024 * 1024;

/** Null for a body over the limit, at which reading stops. */
export async function readBody(request: Request, limit: number): Promise<Buffer<ArrayBuffer> | null> {
  if (Number(request.headers.get("content-length")) > limit) return null;
  const parts: Uint8Array[] = [];
  let size = 0;
  const reader = request.body?.getReader();
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    size += part.value.length;
    if (size > limit) return null;
    parts.push(part.value);
  }
  return Buffer.concat(parts);
}

/** An empty body is an empty object. */
export async function readJsonBody(request: Request, limit: number = MAX_BODY_BYTES): Promise<unknown> {
  const bytes = await readBody(request, limit);
  if (!bytes) throw new WatchbillError("too_large", `The request body is over ${limit / 1024 / 1024} MB.`);
  const text = new TextDecoder().decode(bytes);
  try {
    return text.trim() === "" ? {} : JSON.parse(text);
  } catch (cause) {
    throw new WatchbillError("invalid_input", `The request body is not JSON: ${messageOf(cause)}`, { cause });
  }
}
