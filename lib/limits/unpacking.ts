import { Decompress } from "fzstd";
import { WatchbillError } from "@/lib/core/errors";
import { LIMITS, sizeInWords } from "./limits";

const { bytes, ratio, zstdWindowBytes } = LIMITS.unpacked;

/** Returns the function that counts what a compressed file gives, and throws once that is too much. */
export function unpackingLimit(packedBytes: number): (moreBytes: number) => void {
  let room = Math.max(bytes, packedBytes * ratio);
  return (moreBytes) => {
    room -= moreBytes;
    if (room >= 0) return;
    throw new WatchbillError(
      "too_large",
      `It unpacks to over ${sizeInWords(bytes)}, and over ${ratio} times its size. Unpack it first, if it is a transcript.`,
    );
  };
}

/** A frame may claim a window of 2 GB, which fzstd would then move at every block. It has no option against that. */
export function zstdDecoder(onBlock: (block: Uint8Array) => void): Decompress {
  const decoder = new Decompress((block) => {
    const frame: { w?: Uint8Array } | undefined = Reflect.get(decoder, "s");
    if ((frame?.w?.length ?? 0) > zstdWindowBytes) {
      const message = `Its zstd window is over ${sizeInWords(zstdWindowBytes)}. Unpack it first, if it is a transcript.`;
      throw new WatchbillError("too_large", message);
    }
    onBlock(block);
  });
  return decoder;
}
