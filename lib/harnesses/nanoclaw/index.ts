import { join } from "node:path";
import type { Harness } from "../types";
import { watchedOnly } from "../watched-only";
import { createReader, recognises } from "./reader";

export const nanoclaw: Harness = {
  id: "nanoclaw",
  label: "NanoClaw",
  readerVersion: 1,
  // It runs from a clone, and this is where its instructions put one.
  homeFolder: (_env, userHome) => join(userHome, "nanoclaw"),
  reachFixes: watchedOnly("NanoClaw", "/compact"),
  transcriptFolders: ["groups"],
  recognises,
  createReader,
  contextTiers: () => [],
};
