import { encodingOf } from "@/lib/transcripts/lines/encoding";

/** A file that was read. Offsets into `text` count UTF-16 units, byte order mark and carriage returns included. */
export interface Document {
  path: string;
  realPath: string;
  size: number;
  changedAt: number;
  /** Shorter than `size` for a huge file. */
  bytes: Buffer;
  text: string;
  utf16: boolean;
}

export const BYTES_PER_TOKEN = 4;

export function tokensOf(content: string | number): number {
  return Math.ceil((typeof content === "string" ? Buffer.byteLength(content) : content) / BYTES_PER_TOKEN);
}

export function decode(bytes: Buffer): Pick<Document, "text" | "utf16"> {
  const encoding = encodingOf(bytes);
  return { text: encoding.decode(bytes, 0, bytes.length), utf16: encoding.unit === 2 };
}

export function isBlank({ text }: Pick<Document, "text">): boolean {
  return !/\S/.test(text);
}

/** Where in the text a byte falls. One inside a character gives that character's start, or with `up` its end. */
export function offsetOfByte(
  { bytes, utf16 }: Document,
  byte: number,
  round: "down" | "up" = "down",
): number {
  if (utf16) return Math.floor(byte / 2);
  let at = byte;
  for (let step = 0; step < 3 && ((bytes[at] ?? 0) & 0xc0) === 0x80; step++) at += round === "up" ? 1 : -1;
  return bytes.toString("utf8", 0, at).length;
}

/** Where in the file a character starts. A byte that is not UTF-8 grows to three when it is decoded, so it is searched for. */
export function byteOfOffset({ bytes, text, utf16 }: Document, offset: number): number {
  if (utf16) return offset * 2;
  if (offset >= text.length) return bytes.length;
  let [low, high] = [0, Buffer.byteLength(text.slice(0, offset))];
  if (!text.includes("\uFFFD")) return high;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (bytes.toString("utf8", 0, middle).length <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
