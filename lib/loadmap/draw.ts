import type { Disk } from "./disk";
import type { Loader } from "./loader";
import type { LoadMap, MappedFile } from "./model";
import { type Site, Survey } from "./survey";
import { bylineOf } from "./warnings/byline";
import { warnOfMisplaced } from "./warnings/rules";

const ORDER: readonly MappedFile["loads"][] = ["start", "on-demand", "never"];

/** What a harness would load at a site. Warnings that depend on who is reading are left to `firstPersonWarnings`. */
export function drawMap(disk: Disk, site: Site, harness: string, loader: Loader): LoadMap {
  const survey = new Survey(disk, site, loader);
  loader.map(survey);
  warnOfMisplaced(survey);
  const mapped = [...survey.files.values()].map(({ file, document }) => {
    const byline = document && file.kind.startsWith("memory") ? bylineOf(document.text) : undefined;
    return byline ? { ...file, byline } : file;
  });
  return {
    harness,
    dir: site.dir,
    root: survey.root,
    memoryDir: survey.memoryDir,
    startTokens: mapped.reduce((sum, { startTokens }) => sum + startTokens, 0),
    files: ORDER.flatMap((loads) => mapped.filter((file) => file.loads === loads)),
    warnings: [...survey.warnings.values()],
    rules: Object.values(loader.rules).map(({ id, says, version, how }) => ({ id, says, version, how })),
  };
}
