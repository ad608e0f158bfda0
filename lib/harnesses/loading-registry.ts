import type { Loader } from "@/lib/loadmap/loader";
import { claudeCodeLoader } from "./claude-code/loading";
import { codexLoader } from "./codex/loading";
import { geminiLoader } from "./gemini/loading";
import { openclawLoader } from "./openclaw/loading";

/** By harness id. Not part of the main registry, since it needs Markdown, YAML and TOML parsers. */
export const LOADERS: ReadonlyMap<string, Loader> = new Map([
  ["claude-code", claudeCodeLoader],
  ["codex", codexLoader],
  ["gemini", geminiLoader],
  ["openclaw", openclawLoader],
]);
