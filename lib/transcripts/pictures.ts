import type { Picture } from "./events";
import type { PictureState } from "./views";

/** Each by how it starts and ends, read as Latin-1. SVG is left out, since it can hold script. */
const RASTERS: Record<string, (head: string, bytes: Buffer) => boolean> = {
  "image/png": (head, bytes) => head.startsWith("\x89PNG\r\n\x1a\n") && bytes.includes("IEND"),
  "image/jpeg": (head, bytes) => head.startsWith("\xff\xd8\xff") && bytes.includes("\xff\xd9", 0, "latin1"),
  "image/gif": (head, bytes) => /^GIF8[79]a/.test(head) && bytes.at(-1) === 0x3b,
  "image/webp": (head, bytes) => /^RIFF.{4}WEBP/s.test(head) && bytes.readUInt32LE(4) + 8 <= bytes.length,
};

type Decoded = { state: "ok"; mediaType: string; bytes: Buffer } | { state: Exclude<PictureState, "ok"> };

/** The bytes decide the type. What the record claims it to be is not believed. */
export function decodePicture(picture: Picture): Decoded {
  const data = picture.replace(/^data:[^,]{0,100},/, "");
  if (!/^[\w+/-]{8}/.test(data) || /[:.]/.test(data))
    return { state: data === picture ? "absent" : "damaged" };
  const bytes = Buffer.from(data, "base64");
  const head = bytes.toString("latin1", 0, 12);
  const mediaType = Object.keys(RASTERS).find((type) => RASTERS[type]?.(head, bytes));
  return mediaType ? { state: "ok", mediaType, bytes } : { state: "damaged" };
}
