import type { JsonObject } from "@/lib/core/json";
import { claudeCode } from "./claude-code";
import { codex } from "./codex";
import { gemini } from "./gemini";
import { nanoclaw } from "./nanoclaw";
import { openclaw } from "./openclaw";
import { pi } from "./pi";
import type { Harness } from "./types";

/** One that builds on another's format stands before it. */
export const HARNESSES: readonly Harness[] = [claudeCode, codex, gemini, openclaw, pi, nanoclaw];

const ESSENCES = HARNESSES.flatMap(({ essenceOf }) => essenceOf ?? []);

export function findHarness(id: string): Harness | undefined {
  return HARNESSES.find((harness) => harness.id === id);
}

export function harnessOfRecord(record: JsonObject): Harness | undefined {
  return HARNESSES.find((harness) => harness.recognises(record));
}

export function essenceOfRecord(record: JsonObject): string | null {
  for (const essenceOf of ESSENCES) {
    const essence = essenceOf(record);
    if (essence !== null) return essence;
  }
  return null;
}
