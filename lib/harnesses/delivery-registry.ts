import type { Carrier } from "@/lib/courier/carrier";
import { carryToClaudeCode } from "./claude-code/delivery";
import { codexCarrier } from "./codex/delivery";
import { carryToGemini } from "./gemini/delivery";
import { carryToOpenclaw } from "./openclaw/delivery";

/** By harness id. Not part of the main registry, since only the collector runs programs. */
export const CARRIERS: ReadonlyMap<string, Carrier> = new Map<string, Carrier>([
  ["claude-code", carryToClaudeCode],
  ["codex", codexCarrier],
  ["gemini", carryToGemini],
  ["openclaw", carryToOpenclaw],
]);
