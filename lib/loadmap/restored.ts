import type { Trail } from "@/lib/reading/trail";
import type { Loader } from "./loader";
import type { LoadMap } from "./model";
import { labelOf } from "./paths";
import type { Restored } from "./views";

/** What a compaction would bring back of a session's own work. The newest skills are given room first. */
export function restoredOf({ restores }: Loader, trail: Trail, map: LoadMap): Restored | null {
  if (!restores) return null;
  const mapped = (path: string): LoadMap["files"][number] | undefined =>
    map.files.find((file) => file.path === path);
  const label = (path: string): string =>
    mapped(path)?.label ?? labelOf(path, { ...map, userHome: map.root });
  let room = restores.skillTokens.total;
  const skills = trail.skills.map((path): Restored["skills"][number] => {
    const file = mapped(path);
    if (!file) return { label: label(path), tokens: null, returns: "unknown" };
    const tokens = Math.min(file.tokens, restores.skillTokens.each);
    if (tokens > room) return { label: file.label, tokens, returns: "dropped" };
    room -= tokens;
    return {
      label: file.label,
      tokens,
      returns: file.cuts.some(({ when }) => when === "compaction") ? "cut" : "whole",
    };
  });
  return { rule: restores.recentFiles.id, recentFiles: trail.recentFiles.map(label), skills };
}
