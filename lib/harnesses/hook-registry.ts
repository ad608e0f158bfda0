import { claudeCodeHooks } from "./claude-code/hooks";
import { codexHooks } from "./codex/hooks";
import { geminiHooks } from "./gemini/hooks";
import type { HookDialect } from "./hook-dialect";
import { openclawHooks } from "./openclaw/hooks";

/** By harness id. Not part of the main registry, so that the hook's bundle stays small. */
export const HOOK_DIALECTS: ReadonlyMap<string, HookDialect> = new Map([
  ["claude-code", claudeCodeHooks],
  ["codex", codexHooks],
  ["gemini", geminiHooks],
  ["openclaw", openclawHooks],
]);
