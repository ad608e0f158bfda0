export interface Entry {
  name: string;
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}

export type Fault = "missing" | "dangling" | "loop" | "denied";
export type Found =
  { kind: "file" | "folder" | "special"; size: number; changedAt: number } | { kind: Fault };

/** All that a load map asks of a file system. Nothing here throws or waits. */
export interface Disk {
  /** Follows links. */
  stat(path: string): Found;
  /** The start of a regular file. Null when it cannot be read. */
  read(path: string, maxBytes: number): Buffer | null;
  /** Null when it is no folder, or cannot be read. */
  list(folder: string): readonly Entry[] | null;
  /** The path itself where it cannot be resolved. */
  realPath(path: string): string;
}
