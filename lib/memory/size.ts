import { WatchbillError } from "@/lib/core/errors";

const MAX_TEXT_BYTES = 256 * 1024;

/** For a message's body and each part of a note, which another agent may have to read whole. */
export function requireStorableSize(field: string, text: string): void {
  const bytes = Buffer.byteLength(text);
  if (bytes <= MAX_TEXT_BYTES) return;
  throw new WatchbillError(
    "too_large",
    `${field} is ${Math.ceil(bytes / 1024)} KB and the limit is ${MAX_TEXT_BYTES / 1024} KB. Nothing was stored. Put the text in a file and give its path.`,
  );
}
