import { hash } from "node:crypto";
import { diffChars } from "diff";
import { Draft } from "./edit/draft";
import type { Workspace } from "./edit/workspace";
import type { Part } from "./model";
import type { Undo } from "./records";

const MAX_DIFFERENCE = 2000;

/** `original` is null for a file that was not there. No copy of it is kept, since it may hold secrets. */
export function undoFor({ path, text }: Draft, original: string | null, parts: readonly Part[]): Undo {
  const tidied = new Draft(path, text);
  for (const part of parts) if (part.path === path) part.remove(tidied);

  const splices: Undo["splices"] = [];
  let at = 0;
  const steps = diffChars(tidied.text, original ?? "", { maxEditLength: MAX_DIFFERENCE });
  for (const { value, added, removed } of steps ?? []) {
    if (removed) splices.push([at, value.length, ""]);
    else {
      if (added) splices.push([at, 0, value]);
      at += value.length;
    }
  }
  return { hash: hash("sha256", tidied.text), splices, created: original === null };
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
