import { existsSync } from "node:fs";
import { type OpenContainer, openContainer } from "@/lib/transcripts/containers";
import { fileOfSource, partPath } from "./parts";

/** True for the path by which a hook names its own session in a file that holds several. */
export function isPart(path: string): boolean {
  return fileOfSource(path) !== path && !existsSync(path);
}

/** The file, with that session alone in view. The caller closes it. */
export async function openPart(part: string): Promise<OpenContainer | null> {
  const file = fileOfSource(part);
  const container = await openContainer(file);
  if (!container) return null;
  return {
    ...container,
    conversations: container.conversations.filter(({ key }) => partPath(file, key) === part),
  };
}
