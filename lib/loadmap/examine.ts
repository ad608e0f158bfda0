import type { Env } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { LOADERS } from "@/lib/harnesses/loading-registry";
import { drawMap } from "./draw";
import type { LoadMap } from "./model";
import { REAL_DISK } from "./real-disk";
import { siteOf } from "./site";
import { firstPersonWarnings } from "./warnings/first-person";

/** The map of a folder on this machine. Without `seat`, every note that names its author counts as another's. */
export function examineFolder(dir: string, harness: string, env: Env, seat?: string): LoadMap {
  const loader = LOADERS.get(harness);
  if (!loader) {
    const known = [...LOADERS.keys()].join(", ");
    throw new WatchbillError("invalid_input", `--harness must be one of ${known}, not "${harness}".`);
  }
  const { kind } = REAL_DISK.stat(dir);
  if (kind !== "folder") {
    const problem =
      kind === "missing" ? "does not exist" : kind === "denied" ? "cannot be read" : "is not a folder";
    throw new WatchbillError("not_found", `${dir} ${problem}. Give the folder in which the agent starts.`);
  }
  const map = drawMap(REAL_DISK, siteOf(REAL_DISK, dir, env), harness, loader);
  const own = seat?.replace(/^@/, "").toLowerCase();
  const voices = firstPersonWarnings(map.files, ({ author }) =>
    author?.toLowerCase() === own ? null : author,
  );
  return { ...map, warnings: [...map.warnings, ...voices] };
}
