import { detectFile } from "@/lib/transcripts/detect";
import type { Bearings } from "./feed";
import { type Locator, placeOpening, readOpening } from "./opening";
import type { Snapshot } from "./snapshot";

/** For a batch of a file's lines, which end at these offsets. */
export function bearingsIn(path: string, file: Snapshot, ends: readonly number[], locate: Locator): Bearings {
  function unlessReplaced<T>(find: () => T): T | null {
    try {
      const found = find();
      return file.wasReplaced() ? null : found;
    } catch {
      // The file has gone.
      return null;
    }
  }
  return {
    cursors: () =>
      unlessReplaced(() => ends.map((offset) => ({ offset, fingerprint: file.fingerprint(offset) }))) ?? [],
    async opening() {
      const { harness } = await detectFile(path);
      const opening = harness && (await readOpening(path, harness).catch(() => null));
      return opening && unlessReplaced(() => true) ? placeOpening(opening, locate) : null;
    },
  };
}
