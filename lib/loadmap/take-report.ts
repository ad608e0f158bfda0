import { relative } from "node:path";
import { plural } from "@/lib/core/text";
import { LOADERS } from "@/lib/harnesses/loading-registry";
import { holdsSecrets } from "@/lib/reading/names";
import { examineRequired } from "@/lib/reading/required-file";
import type { Disk } from "./disk";
import { drawMap } from "./draw";
import type { LoadMap, MappedFile, Warning } from "./model";
import { isWithin } from "./paths";
import type { ReportedMap } from "./reported";
import { type Site, Survey } from "./survey";

/** What keeps a report within one request. */
const LIMITS = { files: 1000, warnings: 200, lostText: 200_000 };

/** A repository could otherwise have any file of the user's shown, by linking to it or importing it. */
function isBorrowed({ path, realPath = path, kind }: MappedFile, { root }: LoadMap): boolean {
  if (isWithin(realPath, root)) return holdsSecrets(relative(root, realPath));
  return kind === "import" || kind === "memory-note" || isWithin(path, root);
}

function trimmed(map: LoadMap, memoryIsOwn: boolean): LoadMap {
  const { memoryDir, root } = map;
  const isOwn = (file: MappedFile): boolean => {
    const isMemory = file.kind.startsWith("memory") || memoryIsOwn;
    const inMemoryDir = memoryDir !== null && isWithin(file.path, memoryDir) && !isWithin(file.path, root);
    return isMemory && inMemoryDir ? memoryIsOwn : !isBorrowed(file, map);
  };
  const borrowed = new Set(map.files.filter((file) => !isOwn(file)).map(({ path }) => path));
  let room = LIMITS.lostText;
  const files = map.files.slice(0, LIMITS.files).map((file): MappedFile => {
    const shown = !borrowed.has(file.path);
    const cuts = file.cuts.map((cut) => {
      const fits = shown && cut.lost.length <= room;
      if (fits) room -= cut.lost.length;
      return fits ? cut : { ...cut, before: "", lost: "", after: "", clipped: true };
    });
    return { ...file, cuts, byline: shown ? file.byline : undefined };
  });
  const warnings = map.warnings
    .slice(0, LIMITS.warnings)
    .map((warning): Warning => (borrowed.has(warning.path) ? { ...warning, quote: null } : warning));
  const [moreFiles, moreWarnings] = [map.files.length - files.length, map.warnings.length - warnings.length];
  if (moreFiles + moreWarnings > 0) {
    const message = `${plural(moreFiles, "more file")} and ${plural(moreWarnings, "more warning")} are left out here.`;
    const fix = "Run `watchbill loadmap` on the agent's machine for all of them.";
    warnings.push({ code: "incomplete", path: map.dir, line: null, quote: null, message, fix });
  }
  return { ...map, files, warnings };
}

/** On the agent's machine. Null where the folder is gone, or the harness's rules are not known. */
export function takeReport(
  disk: Disk,
  site: Site,
  harness: string,
  required: readonly string[],
): ReportedMap | null {
  const loader = LOADERS.get(harness);
  if (!loader || disk.stat(site.dir).kind !== "folder") return null;
  const memoryIsOwn = new Survey(disk, site, loader).ownMemoryDir() !== null;
  const map = trimmed(drawMap(disk, site, harness, loader), memoryIsOwn);
  return { ...map, required: required.map((name) => examineRequired(disk, map, name)) };
}
