import { join } from "node:path";
import type { Harness } from "../types";
import { watchedOnly } from "../watched-only";
import { tiersOf } from "./context-tiers";
import { essenceOf, recognises } from "./entries";
import { createPiReader } from "./reader";
import type { Dialect } from "./state";

const DIALECT: Dialect = {
  contextTiers: (model) => tiersOf(model, 16_384),
  originOf: () => "human",
  hasFailed: (result) => result.isError === true,
};

export const pi: Harness = {
  id: "pi",
  label: "pi",
  readerVersion: 1,
  homeFolder: (env, userHome) =>
    env.PI_CODING_AGENT_DIR?.replace(/^~(?=\/|$)/, () => userHome) || join(userHome, ".pi", "agent"),
  keepsLatestAtCompaction: true,
  reachFixes: watchedOnly("pi", "/compact"),
  transcriptFolders: ["sessions"],
  recognises,
  essenceOf,
  createReader: (saved) => createPiReader(DIALECT, saved),
  contextTiers: ({ model }) => DIALECT.contextTiers(model),
};
