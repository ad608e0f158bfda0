import { join } from "node:path";
import type { ContextTier, Harness, ModelFacts } from "../types";
import { createReader, recognises } from "./reader";

const USUAL_WINDOW = 258_400;

/** Codex compacts at 90% of the model's window, and all but its early versions state 95% of that window. */
function contextTiers({ window }: ModelFacts): readonly ContextTier[] {
  const stated = window ?? USUAL_WINDOW;
  const full = Math.round(stated / 0.95);
  return [{ limit: Math.round(0.9 * (full % 1000 === 0 ? full : stated)), window: stated }];
}

export const codex: Harness = {
  id: "codex",
  label: "Codex",
  readerVersion: 1,
  homeFolder: (env, userHome) => env.CODEX_HOME || join(userHome, ".codex"),
  wakeRoutes: ["codex-queue", "tmux"],
  reachFixes: {
    wake: "Run `watchbill connect codex` on its machine, start Codex again in a terminal, and give it a first prompt.",
    compact:
      "Start Codex in a terminal, on a connected machine where `watchbill serve` or `collect` runs. Or type `/compact` there.",
  },
  transcriptFolders: ["sessions", "archived_sessions"],
  losesMailAtCompaction: true,
  recognises,
  createReader,
  contextTiers,
};
