import { z } from "zod";
import type { LoadMap, MappedFile } from "@/lib/loadmap/model";
import type { RequiredFile } from "./required-file";
import { hashOfPath, type Shown, type Trail } from "./trail";

export const proofSchema = z.object({
  state: z
    .enum(["should-load", "seen", "not-seen"])
    .describe("`should-load`: the transcript cannot tell, or not yet."),
  by: z.enum(["harness", "hook", "agent"]).nullable(),
});
export type Proof = z.infer<typeof proofSchema>;

const UNTOLD: Proof = { state: "should-load", by: null };
const NOT_SEEN: Proof = { state: "not-seen", by: null };

function seenIn(
  shown: Shown,
  { path, realPath, marks = [] }: Pick<MappedFile, "path" | "realPath" | "marks">,
): Proof | null {
  const hashes = [path, realPath ?? path].map(hashOfPath);
  const isIn = (list: readonly number[]): boolean => hashes.some((hash) => list.includes(hash));
  if (isIn(shown.loaded) || (marks.length > 0 && marks.every((mark) => shown.marks.includes(mark))))
    return { state: "seen", by: "harness" };
  return isIn(shown.read) ? { state: "seen", by: "agent" } : null;
}

/** True when it may not have been there, or was another text, when the harness loaded its files. */
export function changedSinceListing({ changedAt }: MappedFile, { listedAt }: Shown): boolean {
  return Date.parse(changedAt ?? "") > (listedAt ?? 0);
}

/** Null for a file that was neither expected nor seen. */
export function proofOfFile(file: MappedFile, shown: Shown | null): Proof | null {
  const seen = shown && seenIn(shown, file);
  if (seen || file.loads !== "start") return seen;
  // A file without text is never listed.
  if (file.startTokens === 0) return null;
  const canTell = shown?.replied && shown.listedAt !== null && !shown.overflowed;
  return canTell && !(file.marks && changedSinceListing(file, shown)) ? NOT_SEEN : UNTOLD;
}

/** The map's entry for a required file, if the harness brings all of it into every context by itself. */
export function loadedAnyway(
  { path }: Pick<RequiredFile, "path">,
  map: LoadMap | null,
): MappedFile | undefined {
  return map?.files.find((file) => file.path === path && file.afterCompaction && !file.truncated);
}

export interface Witness {
  trail: Trail | null;
  shown: Shown | null;
  map: LoadMap | null;
  hidesHookText: boolean;
}

export function proofOfRequired(file: RequiredFile, { trail, shown, map, hidesHookText }: Witness): Proof {
  if (shown?.injected.includes(hashOfPath(file.name))) return { state: "seen", by: "hook" };
  const automatic = loadedAnyway(file, map);
  if (automatic) return proofOfFile(automatic, shown) ?? UNTOLD;
  const mapped = map?.files.find(({ path }) => path === file.path);
  // What the harness loads of a file that it cuts is not the file.
  const evidence = shown && mapped?.truncated ? { ...shown, loaded: [], marks: [] } : shown;
  const seen = evidence && file.path !== null && seenIn(evidence, mapped ?? { path: file.path });
  if (seen) return seen;
  if (!shown?.replied) return UNTOLD;
  if (file.problem) return NOT_SEEN;
  return file.path === null || shown.overflowed || trail?.toolsUnrecorded || hidesHookText
    ? UNTOLD
    : NOT_SEEN;
}
