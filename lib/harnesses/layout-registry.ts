import type { FileLayout } from "./file-layout";
import { geminiLayout } from "./gemini/layout";
import { nanoclawLayout } from "./nanoclaw/layout";
import { openclawLayout } from "./openclaw/layout";

/** By harness id. Not part of the main registry, since only the collector opens files. */
export const LAYOUTS: ReadonlyMap<string, FileLayout> = new Map([
  ["gemini", geminiLayout],
  ["openclaw", openclawLayout],
  ["nanoclaw", nanoclawLayout],
]);

/** The id of the harness whose pattern of that kind fits the path. */
export function harnessByPath(
  kind: "transcriptPaths" | "sidecarPaths" | "ownPaths",
  path: string,
): string | undefined {
  const slashed = path.replaceAll("\\", "/");
  for (const [id, layout] of LAYOUTS) if (layout[kind]?.test(slashed)) return id;
  return undefined;
}
