import { structuredPatch } from "diff";
import { clip, storable } from "@/lib/core/text";
import type { FileEdit } from "./events";
import type { FileDiff } from "./views";

/** Comparing is quadratic in the number of changed lines. Past this, all of the old text gives way to the new. */
const MAX_COMPARED_CHANGES = 400;
const MAX_PATH = 1000;
const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.*)/;
const MOVE = "*** Move to: ";

function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
}

function compared(before: string, after: string): string[] {
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const text = (lines: string[]): string => lines.map((line) => `${line}\n`).join("");
  const patch = structuredPatch("", "", text(old), text(fresh), "", "", {
    context: 3,
    maxEditLength: MAX_COMPARED_CHANGES,
  });
  if (!patch) return [...old.map((line) => `-${line}`), ...fresh.map((line) => `+${line}`)];
  return patch.hunks.flatMap(({ lines }, hunk) => (hunk > 0 ? ["@@", ...lines] : lines));
}

type Change = Pick<FileDiff, "path" | "change" | "lines">;

function readEnvelope(patch: string): Change[] {
  const files: Change[] = [];
  for (const line of linesOf(patch)) {
    const [, verb, path] = FILE_HEADER.exec(line) ?? [];
    const file = files.at(-1);
    if (path !== undefined)
      files.push({
        path,
        change: verb === "Add" ? "write" : verb === "Delete" ? "delete" : "edit",
        lines: [],
      });
    else if (line.startsWith("*** End Patch")) break;
    else if (file && line.startsWith(MOVE)) file.lines.push(`@@ moved to ${line.slice(MOVE.length)}`);
    else if (file && /^(?:[-+ @]|$)/.test(line)) file.lines.push(line);
  }
  return files;
}

function changesOf(edit: FileEdit): Change[] {
  if ("patch" in edit) {
    if (edit.path === null) return readEnvelope(edit.patch);
    const lines = linesOf(edit.patch);
    const hunks = lines.slice(
      Math.max(
        0,
        lines.findIndex((line) => line.startsWith("@@")),
      ),
    );
    return [{ path: edit.path, change: "edit", lines: hunks.filter((line) => !line.startsWith("\\")) }];
  }
  return [
    {
      path: edit.path,
      change: edit.before === null ? "write" : "edit",
      lines: compared(edit.before ?? "", edit.after),
    },
  ];
}

/** A call's edits, file by file, with lines of about `budget` characters in all. The counts are of the whole. */
export function diffsOf(edits: readonly FileEdit[], budget: number): { diffs: FileDiff[]; clipped: boolean } {
  const files: Change[] = [];
  for (const change of edits.flatMap(changesOf)) {
    const last = files.at(-1);
    if (last?.path !== change.path) files.push(change);
    else for (const line of ["@@", ...change.lines]) last.lines.push(line);
  }
  let left = budget;
  const diffs = files.map(({ path, change, lines }) => {
    const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
    const kept = lines.slice(lines[0] === "@@" ? 1 : 0).filter((line) => {
      left -= line.length + 1;
      return left >= 0;
    });
    return {
      path: storable(clip(path, MAX_PATH)),
      change,
      added: count("+"),
      removed: count("-"),
      lines: kept.map(storable),
    };
  });
  return { diffs, clipped: left < 0 };
}
