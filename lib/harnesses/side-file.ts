import { readFileSync, statSync } from "node:fs";
import type { JsonObject } from "@/lib/core/json";
import { parseObject } from "@/lib/transcripts/lines/salvage";

const MAX_BYTES = 32 * 1024 * 1024;

/** The trimmed text of a file that a harness keeps beside its transcripts, or "" if it cannot be had. */
export function sideText(path: string): string {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_BYTES ? readFileSync(path, "utf8").trim() : "";
  } catch {
    return "";
  }
}

export function sideObject(path: string): JsonObject {
  return parseObject(sideText(path)) ?? {};
}
