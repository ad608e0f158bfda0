import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { Disk } from "./disk";

export const MEMORY_PREFIX = "memory:";

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** From the file system's root, or from `top`, down to the folder itself. */
export function foldersDownTo(dir: string, top?: string): string[] {
  const parent = dirname(dir);
  return dir === top || parent === dir ? [dir] : [...foldersDownTo(parent, top), dir];
}

/** The nearest folder, from `dir` up, that holds one of the markers. */
export function markedRoot(disk: Disk, dir: string, markers: readonly string[] = [".git"]): string | null {
  const isMarked = (folder: string): boolean =>
    markers.some((name) => "size" in disk.stat(join(folder, name)));
  return foldersDownTo(dir).findLast(isMarked) ?? null;
}

/** The main checkout of a worktree, else `root` itself. Read from git's own files, so git need not be there. */
export function mainCheckoutOf(disk: Disk, root: string): string {
  const firstLine = (path: string): string => disk.read(path, 4096)?.toString().split("\n")[0]?.trim() ?? "";
  const link = firstLine(join(root, ".git"));
  if (!link.startsWith("gitdir:")) return root;
  const gitDir = resolve(root, link.slice("gitdir:".length).trim());
  const common = firstLine(join(gitDir, "commondir"));
  if (!common) return root;
  const shared = disk.realPath(resolve(gitDir, common));
  return basename(shared) === ".git" ? dirname(shared) : shared;
}

/** `path` as a setting or an import writes it. */
export function expand(path: string, from: string, userHome: string): string {
  return /^~(?:$|[\\/])/.test(path) ? join(userHome, path.slice(1)) : resolve(from, path);
}

export function labelOf(
  path: string,
  places: { root: string; userHome: string; memoryDir: string | null },
): string {
  const { root, userHome, memoryDir } = places;
  const from = (folder: string): string => relative(folder, path).replaceAll(sep, "/");
  if (memoryDir && !isWithin(memoryDir, root) && isWithin(path, memoryDir))
    return MEMORY_PREFIX + from(memoryDir);
  if (isWithin(path, root)) return from(root) || ".";
  return isWithin(path, userHome) ? `~/${from(userHome)}` : path;
}
