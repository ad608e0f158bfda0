import type { JsonObject } from "@/lib/core/json";
import { claudeCode } from "./claude-code";
import { codex } from "./codex";
import type { Harness } from "./types";

export const HARNESSES: readonly Harness[] = [claudeCode, codex];

export function findHarness(id: string): Harness | undefined {
  return HARNESSES.find((harness) => harness.id === id);
}

export function harnessOfRecord(record: JsonObject): Harness | undefined {
  return HARNESSES.find((harness) => harness.recognises(record));
}
