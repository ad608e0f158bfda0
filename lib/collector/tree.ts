import { type FSWatcher, watch } from "node:fs";
import { basename, join } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { log } from "@/lib/core/log";
import { statOf, whyUnreadable } from "./files";
import { type Folder, type Lister, type Listing, topFolder } from "./listing";

/** Files tend to come in bursts, and one listing serves them all. */
const RELIST_AFTER_MS = 20;

interface Node {
  folder: Folder;
  watcher: FSWatcher | null;
  files: Set<string>;
  folders: Set<string>;
  relisting: NodeJS.Timeout | null;
  /** The folder's own time when it was last listed. */
  listedAt?: number;
}

export interface Tree {
  /** Why it, or a folder in it, cannot be listed. */
  error(): string | null;
  /** For what the operating system did not report: lists the folders that have changed, or looks at every file. */
  sweep(everyFile: boolean): Promise<void>;
  /** Looks again for a top folder that was not there. */
  retry(): void;
  close(): void;
}

/**
 * Calls `look` with each file below `root`, and again when it may have changed or gone. It watches folders,
 * not files, so that thousands of transcripts take few handles.
 */
export function watchTree(root: string, list: Lister, look: (path: string) => void): Tree {
  const nodes = new Map<string, Node>();
  const errors = new Map<string, string>();

  function unwatch(node: Node): void {
    node.watcher?.close();
    node.watcher = null;
  }

  function onEvent(node: Node, kind: string, name: string | null): void {
    const path = name && join(node.folder.path, name);
    const file = path?.replace(/-wal$/, "");
    if (file && node.files.has(file)) look(file);
    if (kind !== "rename" && name) return;
    // A folder that was removed or replaced leaves its watcher deaf.
    if (name === basename(node.folder.path)) unwatch(node);
    if (path && node.folders.delete(path)) remove(path);
    node.relisting ??= setTimeout(() => scan(node, false), RELIST_AFTER_MS);
  }

  function listen(node: Node): void {
    try {
      node.watcher ??= watch(node.folder.path, (kind, name) => onEvent(node, kind, name)).on("error", () =>
        unwatch(node),
      );
    } catch (error) {
      log.debug({ err: error, folder: node.folder.path }, "cannot watch; the sweep will cover it");
    }
  }

  function listed(folder: Folder): Listing {
    const { path } = folder;
    errors.delete(path);
    try {
      return list(folder);
    } catch (error) {
      errors.set(path, path === root ? whyUnreadable(error) : `${path}: ${whyUnreadable(error)}`);
      return { files: [], folders: [] };
    }
  }

  function scan(node: Node, everyFile: boolean): void {
    if (nodes.get(node.folder.path) !== node) return;
    node.relisting = null;
    listen(node);
    node.listedAt = statOf(node.folder.path)?.mtimeMs;
    const { files, folders } = listed(node.folder);
    const before = { ...node };
    node.files = new Set(files);
    node.folders = new Set(folders.map(({ path }) => path));
    for (const path of files) if (everyFile || !before.files.has(path)) look(path);
    for (const path of before.files) if (!node.files.has(path)) look(path);
    for (const path of before.folders) if (!node.folders.has(path)) remove(path);
    for (const folder of folders) if (!nodes.has(folder.path)) add(folder);
  }

  function add(folder: Folder): void {
    const node: Node = { folder, watcher: null, files: new Set(), folders: new Set(), relisting: null };
    nodes.set(folder.path, node);
    scan(node, true);
  }

  function remove(path: string): void {
    const node = nodes.get(path);
    if (!node) return;
    nodes.delete(path);
    errors.delete(path);
    unwatch(node);
    for (const file of node.files) look(file);
    for (const folder of node.folders) remove(folder);
  }

  add(topFolder(root));
  return {
    error: () => errors.get(root) ?? [...errors.values()][0] ?? null,
    async sweep(everyFile) {
      for (const node of [...nodes.values()]) {
        const { path } = node.folder;
        const unsure = everyFile || !node.watcher || errors.has(path);
        if (!unsure && statOf(path)?.mtimeMs === node.listedAt) continue;
        scan(node, true);
        await breathe();
      }
    },
    retry() {
      const top = nodes.get(root);
      if (top && errors.has(root)) scan(top, true);
    },
    close() {
      for (const node of nodes.values()) unwatch(node);
      nodes.clear();
    },
  };
}
