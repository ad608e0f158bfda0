import { posix } from "node:path";
import type { JsonObject } from "@/lib/core/json";

export interface FileUse {
  reads: string[];
  writes: string[];
}

const MAX_FILES = 50;
const MAX_COMMAND_LENGTH = 4000;

/** Absolute where the folder is known, so that two spellings of one file compare equal. */
export function resolvePath(path: string, folder: string | undefined): string {
  if (!folder || /^(?:[/\\~]|[A-Za-z]:)/.test(path)) return path;
  if (folder.includes("\\")) return `${folder}\\${path.replace(/^\.[/\\]/, "").replaceAll("/", "\\")}`;
  return posix.join(folder, path);
}

/** The files that a patch in Codex's format leaves changed. A deleted file cannot go stale, and is left out. */
export function patchedFiles(patch: string, folder: string | undefined): string[] {
  const files: string[] = [];
  for (const [, verb, path = ""] of patch.matchAll(
    /^\*\*\* (Add File|Update File|Move to): (.{1,1000})$/gm,
  )) {
    if (verb === "Move to") files.pop();
    if (files.push(resolvePath(path.trim(), folder)) >= MAX_FILES) break;
  }
  return files;
}

const PRINTERS = new Set(["cat", "head", "tail", "nl", "less", "more", "bat", "sed", "Get-Content"]);
const TOUCHES_FILES = /\b(?:cat|head|tail|nl|less|more|bat|sed|tee|Get-Content) |>/;
const SHELL_WORD = /'[^']*'|"[^"]*"|&&|\|\||\d?>>?&?|[;|\n]|[^\s;|>'"]+/g;

function isPlainPath(word: string): boolean {
  return /^[^-&]/.test(word) && /[./][\w-]*[A-Za-z]/.test(word) && !/[*?$`{}<=,\n]|^\/dev\//.test(word);
}

function simpleCommands(script: string): string[][] {
  const commands: string[][] = [[]];
  for (const word of script.match(SHELL_WORD) ?? []) {
    if (/^(?:&&|\|\||[;|\n])$/.test(word)) commands.push([]);
    else commands.at(-1)?.push(word);
  }
  return commands;
}

function unquote(word: string): string {
  return /^['"]/.test(word) ? word.slice(1, -1) : word;
}

/** The files that a shell command evidently prints or writes. Whatever needs a shell to work out is left out. */
export function shellFileUse(command: string, startFolder: string | undefined): FileUse {
  const use: FileUse = { reads: [], writes: [] };
  if (command.includes("*** Begin Patch")) return { reads: [], writes: patchedFiles(command, startFolder) };
  // What follows the first line of a here-document is data.
  const script = command.slice(0, MAX_COMMAND_LENGTH).replace(/(<<[^\n]{0,300})\n[\s\S]*/, "$1");
  if (!TOUCHES_FILES.test(script)) return use;

  let folder = startFolder;
  const add = (files: string[], word: string): void => {
    const path = unquote(word);
    if (files.length < MAX_FILES && isPlainPath(path)) files.push(resolvePath(path, folder));
  };
  for (const [program = "", ...words] of simpleCommands(script)) {
    const operands: string[] = [];
    for (const [index, word] of words.entries()) {
      const before = words[index - 1] ?? "";
      if (/^1?>>?$/.test(before)) add(use.writes, word);
      else if (!/^\d?>/.test(before) && !/^(?:-|\d?>|''$|""$)/.test(word)) operands.push(word);
    }
    if (program === "cd" && operands[0]) folder = resolvePath(unquote(operands[0]), folder);
    const writes =
      program === "tee" || (program === "sed" && words.some((word) => /^-(?:i|-in-place)/.test(word)));
    if (!writes && !PRINTERS.has(program)) continue;
    for (const word of operands.slice(program === "sed" ? 1 : 0)) add(writes ? use.writes : use.reads, word);
  }
  return use;
}

const SUBJECT_FIELDS = [
  "command",
  "cmd",
  "file_path",
  "notebook_path",
  "pattern",
  "path",
  "url",
  "query",
  "description",
  "skill",
  "subject",
  "task_name",
];

/** What a call acts on, for tools of any name: a well-known argument, else the first that is text. */
export function subjectOf(input: JsonObject): string {
  for (const field of SUBJECT_FIELDS) {
    const value = input[field];
    if (typeof value === "string" && value) return value;
  }
  return Object.values(input).find((value) => typeof value === "string") ?? "";
}
