import { WatchbillError } from "@/lib/core/errors";
import { type Change, Draft } from "./draft";
import { encode, readBytes, readTextFile, requireWritable, type TextFile, writeBytes } from "./text-file";

export interface FileDiff {
  path: string;
  action: "create" | "change" | "delete";
  changes: Change[];
}

interface Entry {
  file: TextFile;
  draft: Draft;
  deleted: boolean;
}

function outcome({ file, draft, deleted }: Entry): Buffer | null {
  if (deleted) return null;
  return draft.text === file.text ? file.bytes : encode(draft.text, file.encoding);
}

const same = (a: Buffer | null, b: Buffer | null): boolean => (a && b ? a.equals(b) : a === b);

/** Every file that one command edits. They are written together at the end, or not at all. */
export class Workspace {
  private readonly entries = new Map<string, Entry>();

  private entry(path: string): Entry {
    const known = this.entries.get(path);
    if (known) return known;
    const file = readTextFile(path);
    const entry = { file, draft: new Draft(path, file.text), deleted: false };
    this.entries.set(path, entry);
    return entry;
  }

  /** As it is on disk. */
  original(path: string): TextFile {
    return this.entry(path).file;
  }

  /** With the edits so far. Null when there would be no file. */
  textOf(path: string): string | null {
    const entry = this.entry(path);
    return outcome(entry) && entry.draft.text;
  }

  /** For editing, which takes back an earlier `delete`. */
  draft(path: string): Draft {
    const entry = this.entry(path);
    entry.deleted = false;
    return entry.draft;
  }

  /** A copy of what is on disk, whose edits are never written. */
  scratch(path: string): Draft {
    return new Draft(path, this.original(path).text);
  }

  delete(path: string): void {
    this.entry(path).deleted = true;
  }

  private changed(): Entry[] {
    return [...this.entries.values()].filter((entry) => !same(entry.file.bytes, outcome(entry)));
  }

  diffs(): FileDiff[] {
    return this.changed().map(({ file, draft, deleted }) => ({
      path: draft.path,
      action: deleted ? "delete" : file.bytes ? "change" : "create",
      changes: draft.changes,
    }));
  }

  /** Throws what `write` would, short of a failing disk. */
  check(): void {
    for (const { file, draft } of this.changed()) {
      requireWritable(draft.path);
      if (same(file.bytes, readBytes(draft.path))) continue;
      throw new WatchbillError("conflict", `Another program has just written ${draft.path}. Try again.`);
    }
  }

  write(): void {
    this.check();
    const written: Entry[] = [];
    try {
      for (const entry of this.changed()) {
        writeBytes(entry.draft.path, outcome(entry));
        written.push(entry);
      }
    } catch (error) {
      for (const { draft, file } of written) writeBytes(draft.path, file.bytes);
      throw error;
    }
  }
}
