import type { Node } from "jsonc-parser";
import { WatchbillError } from "@/lib/core/errors";

/** One step of a diff. It holds only Watchbill's own text, since the user's may be a secret. */
export interface Change {
  line: number;
  /** The setting, such as `hooks.Stop`. */
  at: string;
  removed?: string;
  added?: string;
}

/** A file's text while it is being edited. Nothing reaches the disk from here. */
export class Draft {
  readonly path: string;
  readonly changes: Change[] = [];
  readonly eol: string;
  text: string;
  /** Parses a file in a wider syntax than JSON with comments. */
  treeOf?: (draft: Draft) => Node | undefined;

  constructor(path: string, text: string) {
    this.path = path;
    this.text = text;
    this.eol = /\r\n|\n|\r/.exec(text)?.[0] ?? "\n";
  }

  lineAt(offset: number): number {
    return this.text.slice(0, offset).split(/\r\n|\n|\r/).length;
  }

  /** Line breaks in `text` become the file's own. */
  splice(start: number, end: number, text: string = ""): void {
    this.text = this.text.slice(0, start) + text.replaceAll("\n", this.eol) + this.text.slice(end);
  }

  note(offset: number, change: Omit<Change, "line">): void {
    this.changes.push({ line: this.lineAt(offset), ...change });
  }

  /** Where the white space that ends at `offset` begins. */
  blankBefore(offset: number): number {
    return this.text.slice(0, offset).trimEnd().length;
  }

  fault(offset: number, problem: string): WatchbillError {
    return new WatchbillError("invalid_input", `${this.path}, line ${this.lineAt(offset)}: ${problem}`);
  }
}
