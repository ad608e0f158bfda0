import { clip, oneLine } from "@/lib/core/text";
import type { FileEdit, ToolResultEvent } from "@/lib/transcripts/events";
import type { Filler, Filling } from "./model";

const SHOWN = 5;
/** More than are shown, so that a file can climb by being read again and again. */
const FILES_KEPT = 24;
const LABEL_LENGTH = 200;
const CHARACTERS_PER_TOKEN = 4;
const PICTURE_TOKENS = 1500;

/** `largest` is the size of the one use that `item` leads to. */
type FileFill = Filler & { largest: number };

/** What tools have put into the context since the last compaction. Sizes are estimated from lengths. */
export type Fill = { total: number; results: Filler[]; files: FileFill[] };

export interface FilledCall {
  label: string;
  reads: readonly string[];
  writes: readonly string[];
  /** The size of the changes that it spells out. */
  written: number;
}

export function noFill(): Fill {
  return { total: 0, results: [], files: [] };
}

export function tokensOfEdits(edits: readonly FileEdit[] | undefined): number {
  let length = 0;
  for (const edit of edits ?? [])
    length += "patch" in edit ? edit.patch.length : edit.after.length + (edit.before?.length ?? 0);
  return Math.ceil(length / CHARACTERS_PER_TOKEN);
}

function addResult({ results }: Fill, label: string, tokens: number, item: number | null): void {
  if (tokens <= (results[SHOWN - 1]?.tokens ?? 0)) return;
  results.push({ label: clip(label, LABEL_LENGTH), tokens, uses: 1, item });
  results.sort((a, b) => b.tokens - a.tokens).splice(SHOWN);
}

function addFile({ files }: Fill, path: string, tokens: number, item: number | null): void {
  let smallest: FileFill | undefined;
  for (const file of files) {
    if (file.label === path) {
      file.tokens += tokens;
      file.uses++;
      if (tokens > file.largest) Object.assign(file, { largest: tokens, item });
      return;
    }
    if (!smallest || file.tokens < smallest.tokens) smallest = file;
  }
  const entry = { label: path, tokens, uses: 1, item, largest: tokens };
  if (files.length < FILES_KEPT) files.push(entry);
  else if (smallest && smallest.tokens < tokens) Object.assign(smallest, entry);
}

/** A call that names several files gives each an equal share. */
export function fillWith(
  fill: Fill,
  call: FilledCall | undefined,
  result: ToolResultEvent,
  item: number | null,
): void {
  const tokens =
    Math.ceil(result.output.length / CHARACTERS_PER_TOKEN) + (result.pictures?.length ?? 0) * PICTURE_TOKENS;
  fill.total += tokens;
  addResult(fill, call?.label ?? "A call", tokens, item);
  if (!call || result.outcome !== "ok") return;
  for (const path of call.reads) addFile(fill, path, Math.ceil(tokens / call.reads.length), item);
  if (call.written === 0) return;
  for (const path of call.writes) addFile(fill, path, Math.ceil(call.written / call.writes.length), item);
}

/** `show` makes the transcript's text fit to be shown. Null withholds the lists. */
export function fillingOf(
  { total, results, files }: Fill,
  show: ((label: string) => string) | null,
): Filling {
  const largest = (fillers: readonly Filler[]): Filler[] =>
    show
      ? fillers
          .filter(({ tokens }) => tokens > 0)
          .sort((a, b) => b.tokens - a.tokens)
          .slice(0, SHOWN)
          .map(({ label, tokens, uses, item }) => ({ label: oneLine(show(label)), tokens, uses, item }))
      : [];
  return { resultTokens: total, results: largest(results), files: largest(files) };
}
