import { claudeCodeStarter } from "./claude-code/start";
import { codexStarter } from "./codex/start";
import { geminiStarter } from "./gemini/start";
import type { Starter } from "./starter";

/** By harness id. */
export const STARTERS: ReadonlyMap<string, Starter> = new Map([
  ["claude-code", claudeCodeStarter],
  ["codex", codexStarter],
  ["gemini", geminiStarter],
]);
