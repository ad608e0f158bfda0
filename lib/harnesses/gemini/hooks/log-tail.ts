import { closeSync, fstatSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { CANNED_REPLY } from "../constants";

/** A compression writes again the messages that it keeps, which is a few megabytes at most. */
const LONGEST_READ = 32 * 1024 * 1024;
/** Quotes inside a text are escaped, so neither matches what was only said or read. */
const CANNED = `"type":"gemini","content":[{"text":"${CANNED_REPLY}"}]}`;
const REOPENED = '{"$set":{"sessionId":';
const TOKENS = '"tokens":{"input":';

/** What a chat's log has gained. */
export interface Tail {
  /** Where its last whole line ends. */
  end: number;
  /** The chat was started again, as at a resume or a compression. */
  reopened: boolean;
  /** The id of its last compression's canned reply. */
  compression?: string;
  /** The model's last reply, unless that compression came after it. */
  reply?: { id: string; tokens: number };
}

function readFrom(path: string, offset: number): { start: number; bytes: Buffer } {
  const file = openSync(path, "r");
  try {
    const { size } = fstatSync(file);
    const start = Math.max(offset > size ? 0 : offset, size - LONGEST_READ);
    const bytes = Buffer.allocUnsafe(size - start);
    return { start, bytes: bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start)) };
  } finally {
    closeSync(file);
  }
}

/** The last message that holds `mark`. A patch or a snapshot only repeats messages. */
function lastWith(lines: Buffer, mark: string): { id: string; at: number } | undefined {
  for (let at = lines.lastIndexOf(mark); at >= 0; ) {
    const start = lines.lastIndexOf("\n", at) + 1;
    const id = /^\{"id":"([\w-]{1,80})"/.exec(lines.toString("latin1", start, start + 100))?.[1];
    if (id) return { id, at };
    at = start > 0 ? lines.lastIndexOf(mark, start - 1) : -1;
  }
  return undefined;
}

/** It searches bytes, since parsing every tool result would slow every hook. `path` is a regular file. */
export function readTail(path: string, offset: number): Tail {
  const { start, bytes } = readFrom(path, offset);
  const lines = bytes.subarray(0, bytes.lastIndexOf("\n") + 1);
  const [canned, counted] = [lastWith(lines, CANNED), lastWith(lines, TOKENS)];
  const tail = { end: start + lines.length, reopened: lines.includes(REOPENED), compression: canned?.id };
  if (!counted || (canned && canned.at > counted.at)) return tail;
  const digits = lines.toString("latin1", counted.at + TOKENS.length, counted.at + TOKENS.length + 12);
  return { ...tail, reply: { id: counted.id, tokens: Number.parseInt(digits, 10) || 0 } };
}

/** At a resume the hook is told of a stray, nearly empty file. The real log lies beside it, and ends alike. */
export function resumedLog(stray: string): string | null {
  const ending = /-[\w-]{8}\.jsonl$/.exec(basename(stray))?.[0];
  if (!ending) return stray;
  try {
    const alike = readdirSync(dirname(stray))
      .filter((name) => name.endsWith(ending))
      .map((name) => join(dirname(stray), name))
      .map((path) => ({ path, size: statSync(path).size }));
    return alike.sort((a, b) => b.size - a.size)[0]?.path ?? null;
  } catch {
    return null;
  }
}
