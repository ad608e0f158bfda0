import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import { writePrivateFile } from "@/lib/core/home";

/** Where a collector keeps what it needs while the server is away. */
export function collectorPath(home: string, ...names: string[]): string {
  return join(/* turbopackIgnore: true */ home, "collector", ...names);
}

/** Null when it is missing or damaged. */
export function readKept<T>(path: string, schema: z.ZodType<T>): T | null {
  try {
    return schema.parse(JSON.parse(readFileSync(path, "utf8")));
  } catch {
    return null;
  }
}

/** Leaves a file that already says so untouched, since its readers go by its time. */
export function keep(path: string, value: unknown): void {
  const text = JSON.stringify(value);
  try {
    if (readFileSync(path, "utf8") === text) return;
  } catch {
    // Not written yet.
  }
  writePrivateFile(path, text);
}
