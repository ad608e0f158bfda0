import { join } from "node:path";
import type { Harness } from "../types";
import { contextTiers } from "./context-tiers";
import { createReader, recognises } from "./reader";

export const claudeCode: Harness = {
  id: "claude-code",
  label: "Claude Code",
  readerVersion: 1,
  homeFolder: (env, userHome) => env.CLAUDE_CONFIG_DIR || join(userHome, ".claude"),
  wakeRoutes: ["rewake", "tmux"],
  reachFixes: {
    wake: "Run `watchbill connect claude-code` on its machine, and start Claude Code again in a terminal.",
    compact:
      "Start Claude Code inside tmux, on a connected machine where `watchbill serve` or `collect` runs. Or type `/compact` there.",
  },
  transcriptFolders: ["projects"],
  recognises,
  createReader,
  contextTiers,
};
