import { join } from "node:path";
import type { Harness } from "../types";
import { contextTiers } from "./context-tiers";
import { createReader, recognises } from "./reader";

export const claudeCode: Harness = {
  id: "claude-code",
  label: "Claude Code",
  readerVersion: 1,
  homeFolder: (env, userHome) => env.CLAUDE_CONFIG_DIR || join(userHome, ".claude"),
  transcriptFolders: ["projects"],
  recognises,
  createReader,
  contextTiers,
};
