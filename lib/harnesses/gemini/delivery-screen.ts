import type { Screen, Sight } from "@/lib/courier/tmux";

export function sightOf(_: Screen): Sight {
  return { draft: null };
}
