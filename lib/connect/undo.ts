import { hash } from "node:crypto";
import { diffChars } from "diff";
import { Draft } from "./edit/draft";
import type { Workspace } from "./edit/workspace";
import type { Part } from "./model";
import type { Undo } from "./records";

const MAX_DIFFERENCE = 2000;

/** Call it once the parts are in the draft. It keeps no copy of the file, which may hold secrets. */
export function undoFor(files: Workspace, path: string, parts: readonly Part[]): Undo {
  const original = files.original(path);
  const tidied = new Draft(path, files.draft(path).text);
  for (const part of parts) if (part.path === path) part.remove(tidied);

  const splices: Undo["splices"] = [];
  let at = 0;
  for (const { value, added, removed } of diffChars(tidied.text, original.text, {
    maxEditLength: MAX_DIFFERENCE,
  }) ?? []) {
    if (removed) splices.push([at, value.length, ""]);
    else {
      if (added) splices.push([at, 0, value]);
      at += value.length;
    }
  }
  return { hash: hash("sha256", tidied.text), splices, created: original.bytes === null };
}

/** Call it once the parts are out of the draft. */
export function restore(files: Workspace, path: string, undo: Undo | undefined): void {
  const draft = files.draft(path);
  if (draft.changes.length === 0) return;
  if (undo?.hash === hash("sha256", draft.text)) {
    for (const [at, length, text] of undo.splices) {
      draft.text = draft.text.slice(0, at) + text + draft.text.slice(at + length);
    }
  }
  if ((undo?.created ?? true) && ["", "{}"].includes(draft.text.trim())) files.delete(path);
}
