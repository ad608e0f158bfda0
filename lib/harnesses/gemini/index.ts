import { join } from "node:path";
import type { Harness } from "../types";
import { TIERS } from "./compression";
import { createReader, recognises } from "./reader";

export const gemini: Harness = {
  id: "gemini",
  label: "Gemini CLI",
  readerVersion: 2,
  homeFolder: (env, userHome) => join(env.GEMINI_CLI_HOME || userHome, ".gemini"),
  keepsLatestAtCompaction: true,
  addedToolArguments: ["wait_for_previous"],
  wakeRoutes: ["tmux"],
  reachFixes: {
    wake: "Run `watchbill connect gemini` on its machine, and start Gemini CLI again inside tmux.",
    compact:
      "Start Gemini CLI inside tmux, on a connected machine where `watchbill serve` or `collect` runs. Or type `/compress` there.",
  },
  transcriptFolders: ["tmp"],
  recognises,
  createReader,
  contextTiers: () => TIERS,
};
