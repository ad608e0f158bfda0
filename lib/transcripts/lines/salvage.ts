import type { JsonObject } from "@/lib/core/json";
import { LIMITS } from "@/lib/limits/limits";
import { nestsDeeperThan } from "@/lib/limits/nesting";

export interface FoundObject {
  record: JsonObject;
  text: string;
  /** The index in the line just after it. */
  end: number;
}

export function nestsTooDeep(text: string): boolean {
  return nestsDeeperThan(text, LIMITS.nesting.record);
}

export function parseObject(text: string): JsonObject | null {
  // A failed parse is slow, and a file of prose would fail on each line.
  if (!text.startsWith("{") || !text.endsWith("}") || nestsTooDeep(text)) return null;
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function isEscaped(line: string, index: number): boolean {
  let start = index;
  while (line[start - 1] === "\\") start--;
  return (index - start) % 2 === 1;
}

/** The brace that pairs with the one at `from`, looking in the direction of `step`, or -1. */
export function pairedBrace(line: string, from: number, step: 1 | -1): number {
  let depth = 0;
  let quoted = false;
  for (let index = from; index >= 0 && index < line.length; index += step) {
    const char = line[index];
    if (char === '"' && !isEscaped(line, index)) quoted = !quoted;
    else if (!quoted && (char === "{" || char === "}")) {
      depth += char === "{" ? 1 : -1;
      if (depth === 0) return index;
    }
  }
  return -1;
}

/** A crash can leave NUL bytes where a write should have been. */
function skipPadding(line: string, from: number): number {
  let index = from;
  while (index < line.length && (line[index] === "\0" || line[index]?.trim() === "")) index++;
  return index;
}

/** A writer that died mid-line and started again leaves a whole record behind a broken one. */
function recordBehindTear(line: string, tear: number): FoundObject | null {
  const end = line.trimEnd().length;
  const start = line[end - 1] === "}" ? pairedBrace(line, end - 1, -1) : -1;
  const isNestedValue = /(?:":|[}\]"],|\[)\s*$/.test(line.slice(Math.max(0, start - 4), Math.max(0, start)));
  if (start <= tear || isNestedValue) return null;
  const text = line.slice(start, end);
  const record = parseObject(text);
  return record?.type === undefined ? null : { record, text, end };
}

/** The whole objects in a line that is not just one, and whether anything else was on it. */
export function salvage(line: string): { found: FoundObject[]; torn: boolean } {
  const found: FoundObject[] = [];
  let start = skipPadding(line, 0);
  while (start < line.length) {
    const end = line[start] === "{" ? pairedBrace(line, start, 1) + 1 : 0;
    const text = line.slice(start, end);
    const record = parseObject(text);
    if (!record) {
      const last = recordBehindTear(line, start);
      return { found: last ? [...found, last] : found, torn: true };
    }
    found.push({ record, text, end });
    start = skipPadding(line, end);
  }
  return { found, torn: false };
}
