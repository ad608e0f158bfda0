import { isUtf8 } from "node:buffer";

export interface Encoding {
  /** The bytes in one code unit, and so in a newline. */
  unit: 1 | 2;
  /** Where the next newline starts, or -1. `from` must lie between code units. */
  findNewline(bytes: Buffer, from: number): number;
  decode(bytes: Buffer, start: number, end: number): string;
  isValid(bytes: Buffer): boolean;
  byteLength(text: string): number;
}

const UTF8: Encoding = {
  unit: 1,
  findNewline: (bytes, from) => bytes.indexOf(0x0a, from),
  decode: (bytes, start, end) => bytes.toString("utf8", start, end),
  isValid: isUtf8,
  byteLength: (text) => Buffer.byteLength(text),
};

function utf16(bigEndian: boolean): Encoding {
  const newline = Buffer.from(bigEndian ? [0, 0x0a] : [0x0a, 0]);
  return {
    unit: 2,
    findNewline(bytes, from) {
      let at = bytes.indexOf(newline, from);
      while (at !== -1 && (at - from) % 2 === 1) at = bytes.indexOf(newline, at + 1);
      return at;
    },
    decode(bytes, start, end) {
      const whole = bytes.subarray(start, end - ((end - start) % 2));
      return (bigEndian ? Buffer.from(whole).swap16() : whole).toString("utf16le");
    },
    isValid: () => true,
    byteLength: (text) => text.length * 2,
  };
}

const OPENERS: ReadonlySet<number> = new Set(Buffer.from("{# \r\n"));

/** PowerShell's redirection writes UTF-16. Without a byte order mark, the first character gives it away. */
export function encodingOf(head: Buffer): Encoding {
  const mark = head.length < 2 ? 0 : head.readUInt16BE();
  if (mark === 0xfffe || (mark % 256 === 0 && OPENERS.has(mark / 256))) return utf16(false);
  if (mark === 0xfeff || OPENERS.has(mark)) return utf16(true);
  return UTF8;
}
