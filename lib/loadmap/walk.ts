import { basename, sep } from "node:path";
import { plural } from "@/lib/core/text";
import type { Survey } from "./survey";

/** Other people's code, and git's own files. */
const SKIPPED = new Set([".git", "node_modules", ".venv", "__pycache__"]);

/** The paths below the working folder that have one of these names, shallowest first. It enters no link and no match. */
export function findNested(survey: Survey, names: readonly string[]): string[] {
  const { dir, maxFolders } = survey.site;
  const sought = new Set(names);
  const found: string[] = [];
  const folders = [dir];
  for (const [index, folder] of folders.entries()) {
    if (index >= maxFolders) {
      const message = `The search for nested files stopped after ${plural(maxFolders, "folder")}.`;
      survey.warn({
        code: "incomplete",
        path: dir,
        message,
        fix: "Run `watchbill loadmap` on a folder further down.",
      });
      break;
    }
    const prefix = folder.endsWith(sep) ? folder : folder + sep;
    for (const entry of survey.disk.list(folder) ?? []) {
      if (sought.has(entry.name)) {
        if (index > 0) found.push(prefix + entry.name);
      } else if (entry.isDirectory() && !SKIPPED.has(entry.name)) folders.push(prefix + entry.name);
    }
  }
  return found.sort();
}

const MAX_DEPTH = 12;

/** The Markdown files in and below a folder. Links are followed, and each folder is entered once. */
export function markdownIn(
  survey: Survey,
  folder: string,
  entered: Set<string> = new Set(),
  depth = 0,
): string[] {
  const real = survey.disk.realPath(folder);
  if (entered.has(real) || depth > MAX_DEPTH) return [];
  entered.add(real);
  return survey.within(folder).flatMap((path) => {
    if (path.endsWith(".md") && survey.disk.stat(path).kind !== "folder") return [path];
    return SKIPPED.has(basename(path)) || !survey.mayBeFolder(path)
      ? []
      : markdownIn(survey, path, entered, depth + 1);
  });
}
