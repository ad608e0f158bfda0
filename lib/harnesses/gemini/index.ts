import { join } from "node:path";
import type { Harness } from "../types";
import { watchedOnly } from "../watched-only";
import { TIERS } from "./compression";
import { createReader, recognises } from "./reader";

export const gemini: Harness = {
  id: "gemini",
  label: "Gemini CLI",
  readerVersion: 1,
  homeFolder: (env, userHome) => join(env.GEMINI_CLI_HOME || userHome, ".gemini"),
  keepsLatestAtCompaction: true,
  reachFixes: watchedOnly("Gemini CLI", "/compress"),
  transcriptFolders: ["tmp"],
  recognises,
  createReader,
  contextTiers: () => TIERS,
};
