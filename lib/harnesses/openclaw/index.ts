import { join } from "node:path";
import { createPiReader } from "../pi/reader";
import type { Harness } from "../types";
import { DIALECT, RESERVED_TOKENS, recognises } from "./dialect";

function homeFolder(env: Readonly<Record<string, string | undefined>>, userHome: string): string {
  const named = (name: string): string | undefined => env[name]?.trim().replace(/^~(?=$|[\\/])/, userHome);
  const profile = env.OPENCLAW_PROFILE?.trim();
  const suffix = profile && profile.toLowerCase() !== "default" ? `-${profile}` : "";
  return named("OPENCLAW_STATE_DIR") || join(named("OPENCLAW_HOME") || userHome, `.openclaw${suffix}`);
}

export const openclaw: Harness = {
  id: "openclaw",
  label: "OpenClaw",
  readerVersion: 2,
  homeFolder,
  keepsLatestAtCompaction: true,
  wakeRoutes: ["openclaw-gateway"],
  reachFixes: {
    wake: "Run `watchbill connect openclaw` and `openclaw gateway restart`, then send the agent a message outside a group chat.",
    compact:
      "Run `watchbill connect openclaw` and `openclaw gateway restart`, or type `/compact` in OpenClaw.",
  },
  transcriptFolders: ["agents"],
  buildsOn: "pi",
  recognises,
  createReader: (saved) => createPiReader(DIALECT, saved),
  contextTiers: ({ model, window }) =>
    // The plugin reports the window. Of a small one, OpenClaw holds back less.
    window
      ? [{ window, limit: window - Math.min(RESERVED_TOKENS, Math.floor(window / 4)) }]
      : DIALECT.contextTiers(model),
};
