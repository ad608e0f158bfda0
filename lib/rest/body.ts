import { messageOf, WatchbillError } from "@/lib/core/errors";

export const MAX_BODY_BYTES = 2 * 1024 * 1024;

/** Stops reading at the limit. An empty body is an empty object. */
export async function readJsonBody(request: Request, limit: number = MAX_BODY_BYTES): Promise<unknown> {
  const tooLarge = (): WatchbillError =>
    new WatchbillError("too_large", `The request body is over ${limit / 1024 / 1024} MB.`);
  if (Number(request.headers.get("content-length")) > limit) throw tooLarge();

  const parts: Uint8Array[] = [];
  let size = 0;
  const reader = request.body?.getReader();
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    size += part.value.length;
    if (size > limit) throw tooLarge();
    parts.push(part.value);
  }
  const text = new TextDecoder().decode(Buffer.concat(parts));
  try {
    return text.trim() === "" ? {} : JSON.parse(text);
  } catch (cause) {
    throw new WatchbillError("invalid_input", `The request body is not JSON: ${messageOf(cause)}`, { cause });
  }
}
