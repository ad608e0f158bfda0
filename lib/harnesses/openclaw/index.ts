import { join } from "node:path";
import { createPiReader } from "../pi/reader";
import type { Harness } from "../types";
import { watchedOnly } from "../watched-only";
import { DIALECT, recognises } from "./dialect";

export const openclaw: Harness = {
  id: "openclaw",
  label: "OpenClaw",
  readerVersion: 1,
  homeFolder: (env, userHome) => env.OPENCLAW_STATE_DIR || join(userHome, ".openclaw"),
  keepsLatestAtCompaction: true,
  reachFixes: watchedOnly("OpenClaw", "/compact"),
  transcriptFolders: ["agents"],
  buildsOn: "pi",
  recognises,
  createReader: (saved) => createPiReader(DIALECT, saved),
  contextTiers: ({ model }) => DIALECT.contextTiers(model),
};
